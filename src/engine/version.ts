/** The release, as in `package.json`. A link carries it, so that its reader can tell which engine gave its result. */
export const ENGINE_VERSION = '0.1.0'
