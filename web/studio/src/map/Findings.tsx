import { show } from "../documents";
import { explain, isDialogueText } from "../project";
import type { Coverage, Place } from "../protocol";
import { count, Icon } from "../shell/controls";

const whereIs = ({ file = "", line, node }: Partial<Place>) =>
  isDialogueText(file) ? `${file}:${line}` : `${file} ${node ?? ""}`;

function Finding({ at, what, why }: { at: Partial<Place>; what: string; why?: string }) {
  return (
    <button type="button" className="finding" onClick={() => at.file && show({ ...at, file: at.file })}>
      <span>{what}</span>
      {why && <em>{why}</em>}
      <small>{whereIs(at)}</small>
    </button>
  );
}

/** What a search of the routes found: why it stopped short, what goes wrong, what it missed, and the endings. */
export function Findings({ coverage: { why, problems, missed, missedInAll, endings } }: { coverage: Coverage }) {
  return (
    <section className="panel inspector scroll findings" aria-label="Coverage">
      {why.length > 0 && <h3>The search is not complete</h3>}
      {why.map((reason) => (
        <p key={reason}>
          <Icon name="warning" /> {reason}
        </p>
      ))}
      {problems.length > 0 && <h3>{count(problems.length, "problem")}</h3>}
      {[...problems.entries()].map(([row, problem]) => (
        <Finding key={row} at={problem} what={explain(problem)} />
      ))}
      <h3>{missedInAll > 0 ? `${missedInAll} not reached` : "Every line and option is reached"}</h3>
      {[...missed.entries()].map(([row, line]) => (
        <Finding key={row} at={line} what={line.text} why={line.why} />
      ))}
      {missedInAll > missed.length && <p className="quiet">weft explore lists the others.</p>}
      <h3>{count(endings.length, "ending")}</h3>
      {[...endings.entries()].map(([row, line]) => (
        <Finding key={row} at={line} what={line.text} />
      ))}
    </section>
  );
}
