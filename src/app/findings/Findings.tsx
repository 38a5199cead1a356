import { lazy, useMemo, useState, type ReactNode } from 'react'
import type { Diagnostic, Severity } from '../../trace/diagnostic.ts'
import { LineIndex } from '../../trace/lines.ts'
import type { SourceRange } from '../../trace/source.ts'
import { counted } from '../../trace/wording.ts'
import { useFiles } from '../state/files.ts'
import { makeFix } from '../state/propose.ts'
import { useRun } from '../state/run.ts'
import { showSource } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { Badge, SEVERITY_TONES } from '../ui/Badge.tsx'
import { Icon } from '../ui/Icon.tsx'
import { Lazy } from '../ui/Lazy.tsx'
import { allFindings, SEVERITIES, useMistakes } from './all.ts'
import './findings.css'

const ManualEntry = lazy(() => import('./ManualEntry.tsx'))

const NOUNS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'note' }
const SHOWN_AT_FIRST = 100

export function Findings(): ReactNode {
  const run = useRun()
  const { files } = run
  const diagnostics = allFindings(run, useMistakes())
  const isCurrent = useFiles((state) => state.files === files)
  const [limit, setLimit] = useState(SHOWN_AT_FIRST)
  const lines = useMemo(() => new Map(files.map(({ name, text }) => [name, new LineIndex(text)])), [files])
  const locate = ({ file, start }: SourceRange): string => `${file}:${lines.get(file)?.lineAt(start)}`
  return (
    <section className="panel" aria-label="Findings">
      <div className="bar">
        <h2>Findings</h2>
        {SEVERITIES.map((severity) => {
          const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity)
          return (
            length > 0 && (
              <Badge key={severity} tone={SEVERITY_TONES[severity]}>
                {counted(length, NOUNS[severity])}
              </Badge>
            )
          )
        })}
        {diagnostics.length === 0 && files.length > 0 && <span className="muted">Nothing to report.</span>}
      </div>
      <div className="scrolls">
        <ul>
          {diagnostics.slice(0, limit).map((diagnostic, index) => (
            <Row
              key={index}
              diagnostic={diagnostic}
              at={diagnostic.source && locate(diagnostic.source)}
              fixable={isCurrent}
            />
          ))}
        </ul>
        {diagnostics.length > limit && (
          <button className="empty link" onClick={() => setLimit(Infinity)}>
            Show {diagnostics.length - limit} more
          </button>
        )}
      </div>
    </section>
  )
}

interface RowProps {
  readonly diagnostic: Diagnostic
  readonly at: string | undefined
  /** False while typing is ahead of the findings, when a fix's ranges would be off. */
  readonly fixable: boolean
}

function Row({ diagnostic: { code, severity, message, source, step, fix }, at, fixable }: RowProps): ReactNode {
  const [reading, setReading] = useState(false)
  function show(): void {
    if (step === undefined || useRun.getState().stale) showSource(source)
    else void goToStep(step, source)
  }
  return (
    <li className="finding" data-tone={SEVERITY_TONES[severity]}>
      <Icon name={severity} />
      <div>
        <button className="finding-message" onClick={show}>
          <span className="unseen">{NOUNS[severity]}: </span>
          {message}
        </button>
        <div className="finding-foot">
          {at && (
            <button className="link" onClick={() => showSource(source, true)}>
              {at}
            </button>
          )}
          <button className="link muted" title="What this finding means" onClick={() => setReading(true)}>
            {code}
          </button>
          {reading && (
            <Lazy what="The manual">
              <ManualEntry code={code} onClose={() => setReading(false)} />
            </Lazy>
          )}
          {fix && (
            <button className="button small" onClick={() => fixable && makeFix(fix)}>
              {fix.title}
            </button>
          )}
        </div>
      </div>
    </li>
  )
}
