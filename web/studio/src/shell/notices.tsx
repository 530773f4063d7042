// Passing messages, and questions that need an answer.
import { useEffect, useRef } from "react";
import { create } from "zustand";
import { Disconnected } from "../socket";

interface Question {
  title: string;
  detail?: string;
  /** The first is the default. Cancel is added. */
  answers: string[];
  /** If set, the question has a text field that starts with this. */
  text?: string;
}

type Answer = { answer: string; text: string } | undefined;

const useNotices = create<{ toast?: string; question?: Question & { done(answer: Answer): void } }>(() => ({}));

let toastTimer = 0;

export function toast(message: string): void {
  useNotices.setState({ toast: message });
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

function Dialog({ title, detail, answers, text, done }: Question & { done(answer: Answer): void }) {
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
          done({ answer: e.nativeEvent.submitter?.textContent ?? "", text: field.current?.value ?? "" });
        }}
      >
        <h2>{title}</h2>
        {detail && <p>{detail}</p>}
        {text !== undefined && <input ref={field} aria-label="Name" defaultValue={text} required spellCheck={false} />}
        <footer>
          {answers.map((answer, i) => (
            <button key={answer} type="submit" className={i === 0 ? "primary" : "outlined"}>
              {answer}
            </button>
          ))}
          <button type="button" className="outlined" onClick={() => done(undefined)}>
            Cancel
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function Notices() {
  const { toast, question } = useNotices();
  return (
    <>
      <div role="status">{toast && <div className="toast">{toast}</div>}</div>
      {question && <Dialog key={question.title} {...question} />}
    </>
  );
}
