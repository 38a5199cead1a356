const LOADED = new WeakMap<() => Promise<unknown>, unknown>()

/**
 * What `load` gives, kept from its first success. In a browser each `import()` waits for a turn of the event loop, even
 * of a module that is there already, so code that runs for every resource or every edit loads through here.
 */
export async function loadOnce<Module>(load: () => Promise<Module>): Promise<Module> {
  if (!LOADED.has(load)) LOADED.set(load, await load())
  return LOADED.get(load) as Module
}
