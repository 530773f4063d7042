import { Command } from "cmdk";
import { useState } from "react";
import { useProject } from "../project";
import type { Offer } from "../protocol";
import { Icon, Popup } from "../shell/controls";
import { fits, type Pin, pinsOf, titleOf } from "./face";
import { groupIcon } from "./NodeView";

const groups = ["Events", "Flow", "Variables", "Values", "Actions", "Queries", "Graphs"];

/** How well an entry answers a search: 0 for not at all. */
function score(title: string, { name, group }: Offer["shape"], search: string): number {
  const names = [title.toLowerCase(), name.toLowerCase()];
  if (names.includes(search)) return 3;
  if (names.some((n) => n.startsWith(search))) return 2;
  const all = `${names.join(" ")} ${group.toLowerCase()}`;
  return Number(search.split(/\s+/).every((word) => all.includes(word)));
}

interface Props {
  x: number;
  y: number;
  offers: Offer[];
  /** The pin of a wire that was dropped on the canvas. */
  from?: Pin;
  pick(offer: Offer): void;
  close(): void;
}

export function NodeMenu({ x, y, offers, from, pick, close }: Props) {
  const feeds = useProject((s) => s.feeds);
  const [search, setSearch] = useState("");
  const found = offers
    .map((offer, key) => {
      const title = titleOf(offer.node, offer.shape);
      return { offer, key, title, score: score(title, offer.shape, search.trim().toLowerCase()) };
    })
    .filter(({ offer, score }) => score > 0 && (!from || pinsOf(offer.shape).some((pin) => fits(from, pin, feeds))))
    .sort((a, b) => b.score - a.score);
  const sections = groups
    .map((group) => ({ group, entries: found.filter(({ offer }) => offer.shape.group === group) }))
    .filter(({ entries }) => entries.length > 0)
    .sort((a, b) => (b.entries[0]?.score ?? 0) - (a.entries[0]?.score ?? 0));
  const what = from && (from.type === "exec" ? "an exec wire" : `a wire of type ${from.type}`);
  return (
    <Popup x={x} y={y} close={close}>
      <Command className="node-menu" label="Add a node" shouldFilter={false} loop>
        <h2>{what ? `Nodes that fit ${what}` : "Add a node"}</h2>
        <Command.Input placeholder="Search" value={search} onValueChange={setSearch} />
        <Command.List>
          <Command.Empty>Nothing matches.</Command.Empty>
          {sections.map(({ group, entries }) => (
            <Command.Group key={group} heading={group} className={`group-${group}`}>
              {entries.map(({ offer, key, title }) => (
                <Command.Item key={key} value={String(key)} title={offer.shape.doc} onSelect={() => pick(offer)}>
                  <Icon name={groupIcon(group)} />
                  <span>{title}</span> <small>{offer.shape.name}</small>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Popup>
  );
}
