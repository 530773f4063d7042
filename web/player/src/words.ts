// The player's own words. The Japanese is model-translated.

const en = {
  start: "New game",
  resume: "Continue",
  again: "Play again",
  end: "The End",
  stopped: "The story cannot go on",
  back: "Back",
  history: "History",
  auto: "Auto",
  skip: "Skip",
  save: "Save",
  load: "Load",
  settings: "Settings",
  menu: "Menu",
  title: "Title screen",
  close: "Close",
  next: "Next",
  more: "More",
  choices: "Choices",
  unavailable: "unavailable",
  timeLeft: "Time left",
  ok: "OK",
  cancel: "Cancel",
  slot: "Slot",
  empty: "Empty",
  unreadable: "This save cannot be read",
  autosave: "Autosave",
  earlierAutosave: "Earlier autosave",
  furthestAutosave: "Furthest autosave",
  slotChanged: "Another tab has changed this slot, so it was left as it is.",
  overwrite: "Replace this save?",
  replace: "Replace",
  remove: "Delete",
  removeAsk: "Delete this save?",
  saved: "Saved.",
  exportSaves: "Export saves",
  importSaves: "Import saves",
  imported: "Saves imported:",
  notSaves: "This file holds no saves.",
  tooLarge: "This file is too large to be a file of saves.",
  leftOut: "Left out, because they do not fit this version of the game:",
  cannotLoad: "This save cannot be loaded: it does not fit this version of the game.",
  gameChanged: "The game has changed since this save, so it may go on a little differently.",
  outdated: "A new version of the game is out. Reload the page to get it; your place is kept.",
  storageFull: "Not saved: the browser's storage is full. Older saves are unharmed. Export saves keeps this game too.",
  storageBlocked: "The browser blocks storage, so progress is not kept. Use Export saves to keep it in a file.",
  noHistory: "Nothing has been said yet.",
  language: "Language",
  textSpeed: "Text speed",
  instant: "Instant",
  textSize: "Text size",
  autoDelay: "Auto delay",
  music: "Music",
  sound: "Sound",
  voice: "Voice",
  skipUnread: "Skip unread text too",
  calm: "Reduce motion",
  fullscreen: "Full screen",
  keys: "Space or Enter: next · ←: back · 1–9, ↑ ↓: choose · A: auto · S: skip · L: history · H: hide text · Esc: menu",
};

export type Words = typeof en;

const ja: Words = {
  start: "はじめから",
  resume: "つづきから",
  again: "もう一度",
  end: "おわり",
  stopped: "物語を続けられません",
  back: "戻る",
  history: "履歴",
  auto: "オート",
  skip: "スキップ",
  save: "セーブ",
  load: "ロード",
  settings: "設定",
  menu: "メニュー",
  title: "タイトルへ",
  close: "閉じる",
  next: "次へ",
  more: "続き",
  choices: "選択肢",
  unavailable: "選べません",
  timeLeft: "残り時間",
  ok: "決定",
  cancel: "やめる",
  slot: "スロット",
  empty: "空き",
  unreadable: "このデータは読み込めません",
  autosave: "オートセーブ",
  earlierAutosave: "前のオートセーブ",
  furthestAutosave: "いちばん進んだオートセーブ",
  slotChanged: "別のタブがこのスロットを変更したため、そのままにしました。",
  overwrite: "上書きしますか？",
  replace: "上書き",
  remove: "削除",
  removeAsk: "削除しますか？",
  saved: "セーブしました。",
  exportSaves: "セーブを書き出す",
  importSaves: "セーブを取り込む",
  imported: "取り込んだセーブ：",
  notSaves: "このファイルにセーブはありません。",
  tooLarge: "ファイルが大きすぎます。",
  leftOut: "このバージョンに合わないため取り込まなかったセーブ：",
  cannotLoad: "このセーブは今のバージョンに合わないため、ロードできません。",
  gameChanged: "セーブの後にゲームが更新されたため、続きが少し異なることがあります。",
  outdated: "新しいバージョンが公開されました。ページを再読み込みしてください。進行は残ります。",
  storageFull: "保存領域がいっぱいでセーブできません。以前のセーブは無事です。「セーブを書き出す」で保存できます。",
  storageBlocked: "ブラウザが保存を許可していないため、進行は残りません。「セーブを書き出す」で保存できます。",
  noHistory: "履歴はまだありません。",
  language: "言語",
  textSpeed: "文字の速さ",
  instant: "一括表示",
  textSize: "文字の大きさ",
  autoDelay: "オートの待ち時間",
  music: "音楽",
  sound: "効果音",
  voice: "ボイス",
  skipUnread: "未読もスキップする",
  calm: "動きを減らす",
  fullscreen: "全画面",
  keys: "Space・Enter：次へ · ←：戻る · 1–9・↑ ↓：選択 · A：オート · S：スキップ · L：履歴 · H：文字を隠す · Esc：メニュー",
};

/** Returns a project's language code as a locale, or undefined if it is not one. */
export function localeOf(code: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(code.replaceAll("_", "-"));
  } catch {
    return undefined;
  }
}

export function wordsFor(code: string): Words {
  return localeOf(code)?.language === "ja" ? ja : en;
}

export function directionOf(code: string): "ltr" | "rtl" {
  const script = localeOf(code)?.maximize().script ?? "";
  return ["Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg"].includes(script) ? "rtl" : "ltr";
}

/** Returns what a language is called in itself. */
export function nameOf(code: string): string {
  const tag = localeOf(code)?.baseName;
  return (tag && new Intl.DisplayNames([tag], { type: "language" }).of(tag)) || code;
}

/** Returns the first of the browser's languages that a project has. */
export function preferredLanguage(offered: string[]): string | undefined {
  for (const wanted of navigator.languages.map(localeOf)) {
    const found =
      offered.find((code) => localeOf(code)?.baseName === wanted?.baseName) ??
      offered.find((code) => localeOf(code)?.language === wanted?.language);
    if (found) return found;
  }
  return undefined;
}
