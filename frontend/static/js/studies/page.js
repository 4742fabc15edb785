// A study's chapter.

import { Connection } from "../connection.js";
import { find, html, pageData, setText } from "../dom.js";
import { Desk } from "../study/desk.js";
import { gettext } from "../words.js";
import { Annotating } from "./annotating.js";
import { Chapter } from "./chapter.js";
import { Drill } from "./drill.js";
import { Presenting } from "./presenting.js";

const chapter = new Chapter(pageData("setup"), draw);
const desk = new Desk(chapter, draw, "study");
const annotating = chapter.isAuthor ? new Annotating(chapter, draw) : null;
const presenting = new Presenting(chapter);
/** Why the study cannot be read any more. */
let closed = "";
let listed = "";

const connection = new Connection(`studies/${chapter.news.id}`, {
  greeting: "study",
  onStatus: draw,
  onMessage(message) {
    if (message.type === "study") chapter.hear(message);
    closed = message.type === "refused" && message.code === "unknown_study" ? message.message : "";
    if (closed) chapter.showProblem(closed);
  },
});

function draw() {
  annotating?.show();
  desk.pen = desk.isTraining ? null : (annotating?.pen ?? null);
  desk.draw();
  showChapters();
  setText(find("#saving", HTMLElement), standing());
  presenting.show(desk.isTraining);
}

function standing() {
  const { outbox, isAuthor } = chapter;
  if (closed) return closed;
  if (outbox.delay) return gettext("Not saved yet. This browser keeps it.");
  if (isAuthor && !outbox.isEmpty) return gettext("Saving…");
  if (connection.status === "offline") return gettext("Reconnecting…");
  return isAuthor ? gettext("Saved") : "";
}

function showChapters() {
  const { id, name, chapters } = chapter.news;
  const wanted = JSON.stringify([name, chapters.map((each) => [each.id, each.name])]);
  if (wanted === listed) return;
  listed = wanted;
  setText(find("#study-name", HTMLElement), name);
  const links = chapters.map((each) => {
    if (each.id === chapter.id) setText(find("#chapter-name", HTMLElement), each.name);
    return html(
      "a",
      { href: `/studies/${id}/${each.id}`, ariaCurrent: each.id === chapter.id ? "page" : null },
      each.name,
    );
  });
  find("#chapters", HTMLElement).replaceChildren(...links.map((link) => html("li", {}, link)));
}

for (const button of find("#drills", HTMLElement).querySelectorAll("button")) {
  button.onclick = () => {
    const finish = () => {
      desk.train(null);
      draw();
    };
    const drill = new Drill(chapter, button.value, { scene: () => desk.scene, finish });
    desk.train(drill);
    drill.begin();
  };
}
connection.open();
chapter.follow(new URLSearchParams(location.search).get("at")?.split(" ") ?? []);
chapter.open();
