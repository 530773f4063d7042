import { expect, test } from "vitest";
import { eventually, weft } from "./harness";
import { middleOf, type Studio, studios } from "./studio";

const start = studios();

const entity = (id: number, name: string, parent: number | null, transform: object, ...more: object[]) => ({
  id,
  name,
  parent,
  children: [],
  components: [{ type: "Transform", data: transform }, ...more],
});

const square = { type: "Sprite", data: { size: { x: 40, y: 40 } } };
const quarterTurn = { w: Math.SQRT1_2, x: 0, y: 0, z: Math.SQRT1_2 };

const scene = JSON.stringify({
  version: 4,
  entities: [
    entity(
      1,
      "Ship",
      null,
      { position: { x: 100, y: 0, z: 0 }, rotation: quarterTurn, scale: { x: 2, y: 2, z: 1 } },
      square,
      { type: "Health", data: { hp: 10 } },
    ),
    entity(2, "Gun", 1, { position: { x: 50, y: 0, z: 0 } }, square),
    entity(3, "Rock", null, { position: { x: -200, y: 0, z: 0 } }, square),
  ],
});

const select = (s: Studio, name: string) => s.region("Entities").getByText(name, { exact: true }).first().click();
const dots = (s: Studio) =>
  s.page
    .locator(".plan circle")
    .evaluateAll((all) => all.map((c) => ["cx", "cy"].map((key) => Math.round(Number(c.getAttribute(key))) + 0)));
const spawned = (s: Studio) =>
  JSON.parse(weft("trace", s.dir, "--ticks", "1").trim().split("\n").at(-1) ?? "").entities;

test("a prefab is made of an entity, and its instances are placed, overridden and drawn as they are spawned", async () => {
  const s = await start({ "main.esscene": scene });
  await s.open("main.esscene");
  const before = [
    [100, 0],
    [100, -100],
    [-200, 0],
  ];
  await eventually(() => dots(s)).toEqual(before);

  await select(s, "Ship");
  await s.button("Make prefab").click();
  await s.answer("Create");
  await s.says("Instance of Ship");
  expect(s.json("Ship.esprefab").entities).toMatchObject([{ prefabEntityId: "1", children: ["2"] }, { parent: "1" }]);
  await eventually(() => dots(s)).toEqual(before);

  await s.button("Instance").click();
  await s.choose("Ship");
  await eventually(() => dots(s)).toEqual([...before, [0, 0], [0, -100]]);
  await s.type(s.page.getByLabel("Health.hp"), "3");
  await s.type(s.page.getByLabel("Entity name").first(), "Wreck");
  const wreck = s.page.locator('.plan [data-entity="Wreck"] circle');
  await s.drag(wreck, {
    ...(await middleOf(wreck)),
    x: (await middleOf(s.page.locator('.plan [data-entity="Rock"] circle'))).x,
  });
  await s.button("Duplicate entity").click();
  await s.button("Reset hp of Health").click();
  await s.save();
  const [ship, , , second, , third] = spawned(s);
  expect([ship, second, third].map(({ name, components }) => [name, components.Health.hp])).toEqual([
    ["Ship", 10],
    ["Wreck", 3],
    ["Wreck", 10],
  ]);
  expect(second.components.Transform.position.x).toBeCloseTo(-200, -1);
});

test("a new parent leaves an entity where it is, and a field is replaced only after a question", async () => {
  const s = await start({ "main.esscene": scene });
  await s.open("main.esscene");
  await s.page.locator(".plan circle").first().waitFor();
  await select(s, "Rock");
  await s.page.getByLabel("Parent").selectOption({ label: "Ship" });
  await eventually(() => s.page.getByLabel("Transform.position.y").inputValue()).toBe("150");

  await select(s, "Ship");
  expect(await s.page.getByLabel("Parent").getByRole("option").allInnerTexts()).toEqual(["(none)"]);
  for (const [answer, field] of [
    ["Cancel", "Health.hp"],
    ["Replace", "Health.hp.max"],
  ] as const) {
    await s.button("Add a field", s.region("Health")).click();
    await s.answer("Add", "hp.max = 20");
    await s.says("hp is 10. Adding hp.max replaces that.");
    await s.answer(answer);
    await s.page.getByLabel(field, { exact: true }).waitFor();
  }
  await s.button("Remove hp of Health").click();
  await s.save();
  expect(s.json("main.esscene").entities[0]).toMatchObject({ children: [2, 3], components: [{}, {}, { data: {} }] });
  expect(s.read("main.esscene")).not.toContain("hp");
});

test("a prefab whose root is deleted takes the next entity for its root", async () => {
  const s = await start();
  await s.create("New Prefab", "coin");
  await select(s, "coin");
  await s.page.keyboard.press("Delete");
  await s.button("Entity", s.page.getByRole("toolbar")).click({ clickCount: 2 });
  await s.save();
  expect(s.json("coin.esprefab")).toMatchObject({
    rootEntityId: "0",
    entities: [{ prefabEntityId: "0", parent: null, children: ["1"] }, { parent: "0" }],
  });
});
