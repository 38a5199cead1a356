import { sha256Hex } from '../../../go/sha256.ts'
import { compact, type ValueMap } from '../../../go/value.ts'
import { nameOf, namespaceOf, typeOf, type KubeObject } from '../../../kube/object.ts'

export interface UsageSettings {
  readonly usageVersion?: string
  readonly replayDeletion?: boolean
}

const MAX_NAME_LENGTH = 63

function apiVersionFor({ usageVersion }: UsageSettings): string {
  return usageVersion === 'v1' ? 'apiextensions.crossplane.io/v1beta1' : 'protection.crossplane.io/v1beta1'
}

export function isUsage(object: KubeObject, settings: UsageSettings): boolean {
  const { apiVersion, kind } = typeOf(object)
  const kinds = settings.usageVersion === 'v1' ? ['Usage'] : ['Usage', 'ClusterUsage']
  return apiVersion === apiVersionFor(settings) && kinds.includes(kind)
}

/** The Usage that keeps `used` from being deleted while `user` exists. */
export function usageOf(used: KubeObject, user: KubeObject, settings: UsageSettings): KubeObject {
  const legacy = settings.usageVersion === 'v1'
  const namespace = legacy ? undefined : namespaceOf(used)
  const stem = [user, used].map((object) => `${typeOf(object).kind}-${nameOf(object)}`).join('-')
  return {
    apiVersion: apiVersionFor(settings),
    kind: legacy || namespace !== undefined ? 'Usage' : 'ClusterUsage',
    metadata: compact({ name: usageName(stem.toLowerCase()), namespace }),
    spec: {
      by: pointerTo(user),
      of: pointerTo(used),
      reason: 'dependency',
      replayDeletion: settings.replayDeletion ?? false,
    },
  }
}

function pointerTo(object: KubeObject): ValueMap {
  return { ...typeOf(object), resourceRef: { name: nameOf(object) } }
}

function usageName(stem: string): string {
  const suffix = `-${sha256Hex(stem).slice(0, 6)}-dependency`
  const room = MAX_NAME_LENGTH - suffix.length
  return (stem.length > room ? stem.slice(0, room).replace(/-$/, '') : stem) + suffix
}
