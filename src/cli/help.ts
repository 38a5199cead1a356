import { COMMANDS, type Command } from './commands.ts'
import { FUNCTION_FLAGS, INPUT_FLAGS, type Flags } from './flags.ts'
import { columns } from './table.ts'

const PATHS = [
  'A PATH is a file, a folder, - for standard input, or a share link in quotes.',
  'What a document is for comes from its content or a flag, never from its position.',
]

const STATUSES = 'Exit status: 0 fine; 1 an error finding, or a last verdict other than settled; 2 wrong usage.'

function section(title: string, rows: readonly (readonly string[])[]): string[] {
  return ['', `${title}:`, ...columns(rows).map((line) => `  ${line}`)]
}

function flagSection(title: string, flags: Flags): string[] {
  const rows = Object.entries(flags).flatMap(([name, { short, value, help }]) =>
    help === undefined ? [] : [[`${short ? `-${short}, ` : '    '}--${name}${value ? ` ${value}` : ''}`, help]],
  )
  return section(title, rows)
}

export function overview(): string[] {
  const commands = [...COMMANDS].map(([name, { summary }]) => [name, summary])
  return [
    'Usage: patchbay COMMAND PATH... [FLAGS]',
    '',
    'Runs Crossplane compositions with no cluster and no Docker.',
    ...section('Commands', commands),
    ...section('Flags', [
      ['-h, --help', "Show this help, or after a command's name its own"],
      ['-v, --version', 'Show the version'],
    ]),
    ...section('Examples', [
      ['patchbay render xr.yaml composition.yaml --xrd xrd.yaml'],
      ['patchbay check . --format github'],
      ['patchbay open apis/network examples/network.yaml'],
    ]),
    '',
    ...PATHS,
    STATUSES,
  ]
}

export function commandHelp(name: string, { summary, usage, details, flags }: Command): string[] {
  return [
    ...usage.map((form, index) => `${index === 0 ? 'Usage:' : '      '} patchbay ${name} ${form} [FLAGS]`),
    '',
    `${summary}.`,
    ...details,
    '',
    ...PATHS,
    ...flagSection('Flags', flags),
    ...flagSection('Inputs', INPUT_FLAGS),
    ...flagSection('Functions annotated render.crossplane.io/runtime: Development', FUNCTION_FLAGS),
    '',
    STATUSES,
  ]
}
