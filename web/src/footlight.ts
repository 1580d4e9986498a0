// Importing this module defines `<footlight-player>`.

import { define } from "./element.js";

export type { LoadOptions, PlayerEvents, Report, Source } from "./api.js";
export { FootlightPlayer } from "./element.js";

define(import.meta.url);
