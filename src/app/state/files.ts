import { create } from 'zustand'
import { applyEdits } from '../../kube/yaml/apply-edits.ts'
import type { TextEdit } from '../../trace/diagnostic.ts'
import { asEdited } from '../../workspace/edited.ts'
import type { File } from '../../workspace/workspace.ts'

interface FilesState {
  /** Goes up each time another workspace is opened. */
  readonly opened: number
  readonly name: string
  /** Never empty once a workspace is open. Names are distinct, and lines end in LF as they do in the editor. */
  readonly files: readonly File[]
  readonly active: string
}

export const useFiles = create<FilesState>(() => ({ opened: 0, name: '', files: [], active: '' }))

function freeName(wanted: string, taken: readonly File[]): string {
  let name = wanted
  for (let count = 2; taken.some((file) => file.name === name); count++) {
    name = wanted.replace(/(\.[^./]*)?$/, (extension) => `-${count}${extension}`)
  }
  return name
}

function joined(present: readonly File[], added: readonly File[]): File[] {
  const files = [...present]
  for (const file of added) files.push({ ...file, name: freeName(file.name, files), text: asEdited(file.text) })
  return files
}

function setFiles(files: readonly File[], active: string = useFiles.getState().active): void {
  const kept = files.length > 0 ? files : [{ name: 'input.yaml', text: '' }]
  useFiles.setState({ files: kept, active: kept.some(({ name }) => name === active) ? active : kept[0]!.name })
}

export function openFiles(name: string, given: readonly File[], active: string | undefined): void {
  const files = joined([], given)
  const first = files.find((file) => file.name === active) ?? files[0]!
  useFiles.setState(({ opened }) => ({ opened: opened + 1, name, files, active: first.name }))
}

/** Replaces all the files, as the same workspace. */
export function replaceFiles(files: readonly File[]): void {
  setFiles(joined([], files))
}

export function showFile(active: string): void {
  setFiles(useFiles.getState().files, active)
}

export function setText(name: string, text: string): void {
  const { files } = useFiles.getState()
  if (files.some((file) => file.name === name && file.text !== text)) {
    setFiles(files.map((file) => (file.name === name ? { ...file, text } : file)))
  }
}

/** Adds files beside the others, under new names where theirs are taken, and shows the first. */
export function addFiles(added: readonly File[]): void {
  const { files } = useFiles.getState()
  const all = joined(files, added)
  setFiles(all, all[files.length]?.name)
}

export function removeFile(name: string): void {
  setFiles(useFiles.getState().files.filter((file) => file.name !== name))
}

export function renameFile(from: string, wanted: string): void {
  const { files, active } = useFiles.getState()
  if (wanted === '' || wanted === from) return
  const name = freeName(wanted, files)
  setFiles(
    files.map((file) => (file.name === from ? { ...file, name } : file)),
    active === from ? name : active,
  )
}

/** Makes edits that the engine proposed, and shows the file of the first. */
export function editFiles(edits: readonly TextEdit[]): void {
  setFiles(applyEdits(useFiles.getState().files, edits), edits[0]?.range.file)
}
