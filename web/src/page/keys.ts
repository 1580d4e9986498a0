// The browser's names for the places on a keyboard.

import type { Key } from "../messages.js";

const NAMED: Record<string, Key> = {
  Enter: "Return",
  NumpadEnter: "Enter",
  Tab: "Tab",
  Backspace: "Backspace",
  Delete: "Delete",
  Escape: "Escape",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
  Home: "Home",
  End: "End",
  PageUp: "PageUp",
  PageDown: "PageDown",
  Insert: "Insert",
  Shift: "Shift",
  Control: "Control",
  Alt: "Alt",
  Meta: "Command",
  Space: { Character: " " },
  Backquote: { Character: "`" },
  Minus: { Character: "-" },
  Equal: { Character: "=" },
  BracketLeft: { Character: "[" },
  BracketRight: { Character: "]" },
  Backslash: { Character: "\\" },
  Semicolon: { Character: ";" },
  Quote: { Character: "'" },
  Comma: { Character: "," },
  Period: { Character: "." },
  Slash: { Character: "/" },
  NumpadDecimal: { Keypad: "." },
  NumpadEqual: { Keypad: "=" },
  NumpadAdd: { Keypad: "+" },
  NumpadSubtract: { Keypad: "-" },
  NumpadMultiply: { Keypad: "*" },
  NumpadDivide: { Keypad: "/" },
};

/** `code` is a `KeyboardEvent`'s. */
export function keyAt(code: string): Key | undefined {
  const [, row, mark = ""] = /^(Key|Digit|Numpad|F)([A-Z]|\d\d?)$/.exec(code) ?? [];
  if (row === "F") return { Function: Number(mark) };
  if (row) return row === "Numpad" ? { Keypad: mark } : { Character: mark.toLowerCase() };
  return NAMED[code.replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, "$1")];
}

/** For text that came from no key of its own. */
export function keyThatTypes(character: string): Key {
  if (character === "\n") return "Return";
  return { Character: /[A-Z]/.test(character) ? character.toLowerCase() : character };
}

export function isModifier(key: Key): boolean {
  return key === "Shift" || key === "Control" || key === "Alt" || key === "Command";
}
