export const PACKAGE_NAME = 'ai-regulations-mcp';

/** The name that MCP clients show, and the key of our entry in their config files. */
export const SERVER_NAME = 'ai-regulations';

// Not read from package.json, which the one-file client lacks. A test keeps the two equal.
export const VERSION = '1.2.0';
