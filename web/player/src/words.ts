// The player's own words. A project translates the English, which is why the engine's source holds it.
// The Japanese is model-translated.
import en from "../../../internal/captions/player.json";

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
  gallery: "ギャラリー",
  endings: "エンディング",
  credits: "クレジット",
  found: "発見：",
  locked: "未発見",
  noNetwork: "取得できませんでした。オンラインのときにもう一度お試しください。",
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

/** Returns the words in a language, under those that the project has for it. */
export function wordsFor(code: string, own: { key: string; text: string }[] = []): Words {
  const usual = localeOf(code)?.language === "ja" ? ja : en;
  return { ...usual, ...Object.fromEntries(own.map(({ key, text }) => [key, text])) };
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
