// The whole public API, for programs that embed the sidecar.
export { type LoadedSettings, loadSettings, type SettingSources } from './server/config/load-settings.ts';
export { parseSettings, type Settings, type SettingValues } from './server/config/settings.ts';
export type { SearchResult, Source } from './contract/result.ts';
export type { DraftResult } from './contract/draft.ts';
export type { Notice } from './contract/notice.ts';
export type { AnswerRecord } from './contract/record.ts';
export type { Mark, Statement } from './contract/statement.ts';
export type { Warning } from './contract/warning.ts';
export { type Sidecar, type SidecarOptions, startSidecar } from './server/sidecar.ts';
