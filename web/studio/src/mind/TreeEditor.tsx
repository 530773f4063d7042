import { useMemo, useState } from "react";
import { change } from "../documents";
import { NodeMenu } from "../graph/NodeMenu";
import { blankShape } from "../graph/picture";
import { type JsonObject, swapped, textOf, withKey } from "../json";
import { useProject } from "../project";
import type { Offer } from "../protocol";
import { Tool } from "../shell/controls";
import { Choice, ValueField } from "../shell/fields";
import { type Adding, Board } from "./Board";
import { placed } from "./cards";
import { LeafFields } from "./Leaf";
import {
  addNode,
  cardsOf,
  changeNode,
  connect,
  freeId,
  groupOf,
  makeRoot,
  moveNodes,
  nodesOf,
  remove,
  type TreeNode,
} from "./tree";

const isLeaf = (type: string) => type === "action" || type === "condition";

/** The types of node, and an action or a condition for each verb that can be one. */
function useOffers(): Offer[] {
  const kinds = useProject((s) => s.treeKinds);
  const verbs = useProject((s) => s.verbs);
  const offer = (node: JsonObject, about: { name: string; title: string; doc: string }): Offer => ({
    node,
    shape: { ...blankShape(about.name), title: about.title, doc: about.doc, group: groupOf(textOf(node.type)) },
  });
  return [
    ...kinds
      .filter(({ name }) => !isLeaf(name))
      .map((kind) => offer({ type: kind.name }, { ...kind, title: kind.name })),
    ...verbs
      .filter((verb) => verb.condition || !verb.pure)
      .map((verb) => offer({ type: verb.condition ? "condition" : "action", name: verb.name }, verb)),
  ];
}

function NodeFields({ path, node: { id, json, parent, children, orphan } }: { path: string; node: TreeNode }) {
  const type = textOf(json.type);
  const kinds = useProject((s) => s.treeKinds);
  const kind = kinds.find(({ name }) => name === type);
  const edit = (fields: Partial<TreeNode> | ((node: TreeNode) => Partial<TreeNode>)) =>
    change(path, (now) =>
      changeNode(now, id, (node) => Object.assign(node, typeof fields === "function" ? fields(node) : fields)),
    );
  const alike = kinds
    .filter(({ name, children }) => !isLeaf(name) && children === kind?.children)
    .map(({ name }) => name);
  return (
    <>
      <p className="quiet">{kind?.doc}</p>
      {isLeaf(type) ? (
        <LeafFields label={type} condition={type === "condition"} leaf={json} commit={(json) => edit({ json })} />
      ) : (
        <div className="pair">
          <span>type</span>
          <Choice label="type" value={type} choices={alike} commit={(type) => edit({ json: { ...json, type } })} />
        </div>
      )}
      {kind?.amount && (
        <div className="pair">
          <span>{kind.amount}</span>
          <ValueField
            type="number"
            label={kind.amount}
            value={json[kind.amount]}
            commit={(to) => edit({ json: withKey(json, kind.amount, to) })}
          />
        </div>
      )}
      {type === "parallel" && (
        <div className="pair">
          <span title="How many children must succeed">policy</span>
          <Choice
            label="policy"
            value={textOf(json.policy) || "all"}
            choices={["all", "one"]}
            commit={(policy) => edit({ json: { ...json, policy } })}
          />
        </div>
      )}
      {[...children.entries()].map(([i, child]) => (
        <div key={i} className="removable">
          <span className="row">
            {i + 1}. {textOf(child.json.name) || textOf(child.json.type)}
          </span>
          <Tool
            icon="up"
            label={`Run child ${i + 1} sooner`}
            disabled={i === 0}
            onClick={() => edit((node) => ({ children: swapped(node.children, i, i - 1) }))}
          />
        </div>
      ))}
      {(parent || orphan) && (
        <Tool
          icon="event"
          label="Make this the root"
          wide
          className="outlined add-component"
          onClick={() => change(path, (now) => makeRoot(now, id))}
        />
      )}
    </>
  );
}

export function TreeEditor({ path, tree }: { path: string; tree: JsonObject }) {
  const kinds = useProject((s) => s.treeKinds);
  const cards = useMemo(() => cardsOf(tree, kinds), [tree, kinds]);
  const offers = useOffers();
  const [chosen, choose] = useState<ReadonlySet<string>>(new Set());
  const [adding, setAdding] = useState<Adding>();
  const node = chosen.size === 1 ? nodesOf(tree).find(({ id }) => chosen.has(id)) : undefined;
  const add = ({ at, from }: Adding, offer: Offer) => {
    const id = freeId(tree, offer.node);
    const added = (now: JsonObject) => addNode(now, placed({ ...offer.node, id }, at));
    change(path, (now) => (from ? connect(added(now), from, id) : added(now)));
    choose(new Set([id]));
    setAdding(undefined);
  };
  return (
    <Board
      path={path}
      cards={cards}
      noun="Node"
      chosen={chosen}
      choose={choose}
      add={setAdding}
      move={moveNodes}
      connect={connect}
      remove={remove}
    >
      {node ? (
        <NodeFields key={node.id} path={path} node={node} />
      ) : (
        <p className="quiet">Select a node, or drag from “new child” onto the canvas.</p>
      )}
      {adding && (
        <NodeMenu
          x={adding.x}
          y={adding.y}
          offers={offers}
          close={() => setAdding(undefined)}
          pick={(offer) => add(adding, offer)}
        />
      )}
    </Board>
  );
}
