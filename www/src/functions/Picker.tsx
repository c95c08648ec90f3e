import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { titleOfFunction } from "../model/functions.ts";
import { closeDialog, useDoc } from "../model/index.ts";
import { type Choice, choicesOf, choose as chooseIn } from "./choices.ts";
import { searchChoices } from "./search.ts";

const ROW_HEIGHT = 28;
const ROWS_IN_VIEW = 14;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: ROWS_IN_VIEW,
  PageUp: -ROWS_IN_VIEW,
};

const rows = (count: number) => `${count * ROW_HEIGHT}px`;

export function Picker() {
  const choices = choicesOf(useDoc()).value;
  return <Search choices={choices} />;
}

/** Only the rows in view are in the document, so the dump's size does not matter. */
function Search({ choices }: { choices: Choice[] }) {
  const doc = useDoc();
  const [index, title] = [doc.functionIndex.value, doc.title.value];
  const [query, setQuery] = useState("");
  const found = useMemo(() => searchChoices(choices, query), [choices, query]);
  const [moved, setActive] = useState<number>();
  const active = moved ?? choices.findIndex((choice) => choice.index === index);
  const [top, setTop] = useState(0);
  const list = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const [highest, box] = [active * ROW_HEIGHT, list.current];
    if (!box) return;
    const lowest = highest + ROW_HEIGHT - box.clientHeight;
    box.scrollTop = Math.min(highest, Math.max(lowest, box.scrollTop));
    setTop(box.scrollTop);
  }, [active, found]);

  const choose = (choice: Choice | undefined) => {
    if (!choice) return;
    closeDialog();
    chooseIn(doc, choice.index);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const move = MOVES[event.key];
    if (move) setActive(Math.max(0, Math.min(found.length - 1, active + move)));
    else if (event.key === "Enter") choose(found[active]);
    else return;
    event.preventDefault();
  };

  const first = Math.max(0, Math.min(Math.floor(top / ROW_HEIGHT), found.length) - ROWS_IN_VIEW);
  return (
    <>
      <input
        autofocus
        role="combobox"
        aria-label="Search functions"
        aria-expanded
        aria-controls="functions"
        aria-activedescendant={found[active] && `function-${found[active].index}`}
        placeholder={
          doc.input.value === "source" ? "A name, or a line number" : "A name, or #index"
        }
        value={query}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setActive(0);
        }}
      />
      <div
        ref={list}
        id="functions"
        class="function-list"
        role="listbox"
        aria-label="Functions"
        tabIndex={0}
        style={{ height: rows(Math.min(choices.length, ROWS_IN_VIEW)) }}
        onKeyDown={onKeyDown}
        onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      >
        <div style={{ height: rows(found.length), paddingTop: rows(first) }}>
          {found.slice(first, first + 3 * ROWS_IN_VIEW).map((choice, row) => (
            <button
              key={choice.index}
              type="button"
              id={`function-${choice.index}`}
              class="choice row"
              role="option"
              tabIndex={-1}
              aria-selected={first + row === active}
              aria-posinset={first + row + 1}
              aria-setsize={found.length}
              style={{ height: rows(1) }}
              onClick={() => choose(choice)}
            >
              <code>{titleOfFunction(choice)}</code>
              {choice.isOwn && <span class="chip">yours</span>}
              {choice.bytes !== undefined && <span class="muted">{choice.bytes} bytes</span>}
              <span class="muted">
                {choice.line === undefined ? `#${choice.index}` : `line ${choice.line}`}
              </span>
            </button>
          ))}
        </div>
      </div>
      <p class="muted" role="status">
        {found.length.toLocaleString("en")} of {choices.length.toLocaleString("en")} functions
        {title && ` · ${title}`}
      </p>
    </>
  );
}
