// Starts the core, and shows the view that the address names.

import { type Values, arrive, asName, record } from "./address";
import { afterPause, byId, fill, h } from "./dom";
import { start } from "./engine";
import { problem } from "./form/field";
import { carried } from "./onward";
import { withControls } from "./terms";
import { offerThemes } from "./theme";
import { type Screen, type View, linkTo } from "./view";
import { VIEWS } from "./views";

const RESIZE_PAUSE_MS = 60;

const main = byId("main");
/** What each view held when it was left. */
const kept = new Map<string, Values>();
let current: { view: View; screen: Screen } | undefined;

function show(): void {
  const place = arrive();
  const named = VIEWS.find(({ id, tab }) => [id, asName(tab)].includes(place.view));
  const view = named ?? VIEWS[0];
  const screen = view.open(place.values ?? kept.get(view.id) ?? opening(view));
  const unused = screen.form.dropUnknown(screen.extras);
  if (!named && place.view) unused.unshift(`#${place.view}`);
  current?.screen.close?.();
  current = { view, screen };
  document.title = `${view.title} · repliq`;
  main.dataset.view = view.id;
  showTabs(view);
  fill(main, heading(view), unused.length > 0 && leftOut(unused), ...screen.content);
  const remember = () => {
    kept.set(view.id, screen.form.values);
    record({ view: view.id, values: screen.form.values });
  };
  screen.form.onChange(() => {
    screen.update();
    remember();
  });
  screen.update();
  if (place.values ?? kept.has(view.id)) remember();
}

function opening({ id, initial, follows = "" }: View): Values {
  const earlier = kept.get(follows);
  return earlier?.result ? carried(earlier, id) : initial;
}

function leftOut(names: string[]): HTMLElement {
  const list = names.map((name) => `\`${name}\``).join(", ");
  const text = `The link has ${list}, which the page does not know. The answer is without that.`;
  return h("p", { class: "note", role: "alert" }, ...withControls(text));
}

function showTabs(shown: View): void {
  const firsts = VIEWS.filter((view) => VIEWS.find(({ tab }) => tab === view.tab) === view);
  fill(byId("views"), ...firsts.map((view) => linkTo(view, view.tab, view.tab === shown.tab)));
}

function heading(shown: View): HTMLElement {
  const siblings = VIEWS.filter(({ tab }) => tab === shown.tab);
  const links = siblings.map((view) => linkTo(view, view.name ?? view.tab, view === shown));
  return h(
    "div",
    { class: "opening" },
    h("h1", { tabindex: -1 }, shown.title),
    h("p", { class: "lede" }, shown.lede),
    links.length > 1 && h("nav", { class: "switch", "aria-label": shown.tab }, ...links),
  );
}

function run(): void {
  show();
  // With a keyboard at hand, typing or pasting replaces the example at once.
  const box = main.querySelector<HTMLInputElement>(".hero input");
  if (box && !location.hash && matchMedia("(pointer: fine)").matches) box.select();
  addEventListener("hashchange", () => {
    show();
    scrollTo(0, 0);
    main.querySelector("h1")?.focus({ preventScroll: true });
  });
  const redraw = () => current?.screen.redraw?.();
  addEventListener("resize", afterPause(RESIZE_PAUSE_MS, redraw));
}

offerThemes();
byId("skip").addEventListener("click", () => main.focus());
start().then(run, (cause: unknown) => {
  const message = `this browser cannot run repliq (${String(cause)})`;
  const help = "use a recent Chrome, Edge, Firefox or Safari, with WebAssembly allowed";
  fill(main, h("div", { class: "problem", role: "alert" }, ...problem({ message, help })));
});
