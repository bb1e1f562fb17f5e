import type { Snapshot } from '../lib/client/bridge/offline.ts';
import { PACKAGE_NAME, SERVER_NAME, VERSION } from '../lib/product.ts';

/** The Claude Desktop extension's manifest.json. Its labels are in both languages, as Desktop shows them as written. */
export function manifest(entry: string, snapshot: Snapshot): object {
  const tools = snapshot.tools as { name: string; description: string }[];
  return {
    manifest_version: '0.3',
    name: SERVER_NAME,
    display_name: '汽车法规检索 Automotive regulations',
    version: VERSION,
    description:
      "检索公司的汽车法规库，回答附出处。Searches your company's library of automotive regulations, and cites its sources.",
    author: { name: PACKAGE_NAME },
    license: 'MIT',
    server: {
      type: 'node',
      entry_point: entry,
      mcp_config: {
        command: 'node',
        args: [`\${__dirname}/${entry}`, 'connect'],
        env: {
          MCP_URL: '${user_config.url}',
          MCP_USERNAME: '${user_config.username}',
          MCP_PASSWORD: '${user_config.password}',
          MCP_CA_FILE: '${user_config.ca_file}',
          MCP_PROXY: '${user_config.proxy}',
        },
      },
    },
    // Only the URL is required: a sidecar may have auth off, and `login` can stand in for a password.
    // A sidecar fills in its own URL as it serves the extension.
    user_config: {
      url: {
        type: 'string',
        title: '服务地址 URL',
        description: '设置页面的地址。The address of the setup page, such as http://10.0.0.5:8001/',
        required: true,
      },
      username: {
        type: 'string',
        title: '用户名 Username',
        description: '你在法规系统中的用户名。Your name in the regulations system.',
        required: false,
      },
      password: {
        type: 'string',
        title: '密码 Password',
        description:
          '地址不是 https:// 时，密码以明文传输。Unless the URL is https://, it crosses the network unencrypted.',
        required: false,
        sensitive: true,
      },
      ca_file: {
        type: 'file',
        title: 'CA 证书 CA file',
        description:
          "通常留空。提示证书不受信任时，选择公司的 CA 证书。Usually empty. If the certificate is not trusted, choose your company's CA certificate (MCP_CA_FILE).",
        required: false,
      },
      proxy: {
        type: 'string',
        title: '代理 Proxy',
        description:
          '通常留空。只能经代理访问服务时填写。Usually empty. If only a proxy reaches the service: http://[user:password@]host:port (MCP_PROXY).',
        required: false,
        // It may hold a password.
        sensitive: true,
      },
    },
    tools: tools.map(({ name, description }) => ({ name, description })),
    prompts_generated: true,
    compatibility: { platforms: ['win32', 'darwin', 'linux'], runtimes: { node: '>=20.19.0' } },
  };
}
