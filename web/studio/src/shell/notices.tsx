// Passing messages, and questions that need an answer.
import { useEffect, useRef } from "react";
import { create } from "zustand";
import type { OpenChoice } from "../analysis";
import { Disconnected } from "../socket";

interface Question {
  title: string;
  detail?: string;
  /** The first is the default. Cancel is added. */
  answers: string[];
  /** If set, the question has a text field that starts with this. */
  text?: string;
  /** Things that the answer bears on. */
  list?: string[];
  choices?: OpenChoice[];
}

type Answer = { answer: string; text: string; chosen: Record<string, string> } | undefined;
type Offer = [label: string, run: () => void];

interface Showing {
  toast?: string;
  offer?: Offer;
  question?: Question & { done(answer: Answer): void };
}

const useNotices = create<Showing>(() => ({}));

const maxListed = 200;

let toastTimer = 0;

export function toast(message: string, offer?: Offer): void {
  useNotices.setState({ toast: message, offer });
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => useNotices.setState({ toast: undefined }), 6000);
}

/** Shows why some work failed. A lost connection has a banner of its own. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: Error) => error instanceof Disconnected || toast(error.message));
}

export function ask(question: Question): Promise<Answer> {
  return new Promise((resolve) => {
    useNotices.getState().question?.done(undefined);
    const done = (answer: Answer) => {
      useNotices.setState({ question: undefined });
      resolve(answer);
    };
    useNotices.setState({ question: { ...question, done } });
  });
}

function Dialog({
  title,
  detail,
  answers,
  text,
  list = [],
  choices = [],
  done,
}: Question & { done(answer: Answer): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    field.current?.setSelectionRange(field.current.value.lastIndexOf("/") + 1, field.current.value.length);
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={() => done(undefined)}>
      <form
        onSubmit={(e) => {
          e.preventDefault();
          const form = new FormData(e.currentTarget);
          const chosen = Object.fromEntries(choices.map(({ key }) => [key, String(form.get(key))]));
          done({ answer: e.nativeEvent.submitter?.textContent ?? "", text: field.current?.value ?? "", chosen });
        }}
      >
        <h2>{title}</h2>
        {detail && <p>{detail}</p>}
        {text !== undefined && <input ref={field} aria-label="Name" defaultValue={text} required spellCheck={false} />}
        {list.length > 0 && (
          <ul>
            {[...list.slice(0, maxListed).entries()].map(([row, item]) => (
              <li key={row}>{item}</li>
            ))}
          </ul>
        )}
        {choices.map(({ key, label, options }) => (
          <label key={key} className="pair">
            <span>{label}</span>
            <select name={key} aria-label={label}>
              {options.map((option) => (
                <option key={option} value={option}>
                  {option || "(none)"}
                </option>
              ))}
            </select>
          </label>
        ))}
        <footer>
          {answers.map((answer, i) => (
            <button key={answer} type="submit" className={i === 0 ? "primary" : "outlined"}>
              {answer}
            </button>
          ))}
          <button type="button" className="outlined" onClick={() => done(undefined)}>
            {answers.length > 0 ? "Cancel" : "Close"}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function Notices() {
  const { toast, offer, question } = useNotices();
  return (
    <>
      <div role="status">
        {toast && (
          <div className="toast">
            {toast}
            {offer && (
              <button type="button" className="outlined" aria-label={`${offer[0]} this`} onClick={offer[1]}>
                {offer[0]}
              </button>
            )}
          </div>
        )}
      </div>
      {question && <Dialog key={question.title} {...question} />}
    </>
  );
}
