import { GoError } from '../go/error.ts'
import type { ValueMap } from '../go/value.ts'
import type { ObjectRef, TypeRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { KubeObject } from './object.ts'

export type ApiReason = 'NotFound' | 'AlreadyExists' | 'Conflict' | 'Invalid' | 'BadRequest' | 'Forbidden' | 'Internal'

/** A refused request, with the API server's message. */
export class ApiError extends GoError {
  readonly reason: ApiReason

  constructor(reason: ApiReason, message: string) {
    super(message)
    this.reason = reason
  }
}

export interface Request {
  /** The field manager. */
  readonly manager: string
  /** The store records the request, and its write to `cluster`, as a child of this step. */
  readonly step: Recorder
  readonly subresource?: 'status' | undefined
}

/**
 * Where controllers read and write objects: a plain store for `render`, the API server for `simulate`. A write gives
 * the object as stored, or throws an `ApiError`.
 */
export interface Store {
  get(ref: ObjectRef): KubeObject | undefined
  /** Objects of a kind, in one namespace or in all. */
  list(type: TypeRef, namespace?: string): readonly KubeObject[]
  /** Undefined when the store does not know the kind. Throws an `ApiError` for a version that is not served. */
  isNamespaced(type: TypeRef): boolean | undefined
  create(object: KubeObject, request: Request): Promise<KubeObject>
  update(object: KubeObject, request: Request): Promise<KubeObject>
  /** Server-side apply, forcing ownership. */
  apply(object: KubeObject, request: Request): Promise<KubeObject>
  /** A JSON merge patch. */
  patch(ref: ObjectRef, patch: ValueMap, request: Request): Promise<KubeObject>
  /** Drops all of an object's field owners, unless the name of one starts with the prefix. */
  releaseFields?(ref: ObjectRef, managerPrefix: string): void
  delete(ref: ObjectRef, request: Request, propagation?: 'Background' | 'Foreground'): Promise<void>
}
