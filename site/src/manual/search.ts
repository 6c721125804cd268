import MiniSearch, { type SearchResult } from "minisearch";
import { fetchAsset, page } from "../assets";

/** One section of one page. */
interface Section {
  id: string;
  page: string;
  heading: string;
  text: string;
}

export type Search = (query: string) => HTMLElement[];

/** The words that make a sentence or a question of a subject. */
const fillers = new Set(
  `a an the is are was be my me this that does do did i you how what whats which to of in it for with and or about between
  can could should would mean means meaning explain tell please use work works difference s`.split(/\s+/),
);

/** Makes one term of pend, pends and pending. A number, as in span[block=4], is only an example's. */
function stem(term: string): string | null {
  const word = term.toLowerCase();
  if (fillers.has(word) || /^\d*$/.test(word)) return null;
  return word.replace(/(\p{L}{3})(ing|s)$/u, "$1");
}

export async function loadSearch(): Promise<Search> {
  const index = new MiniSearch<Section>({
    fields: ["page", "heading", "text"],
    storeFields: ["page", "heading", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    processTerm: stem,
    searchOptions: {
      prefix: true,
      fuzzy: 0.15,
      combineWith: "AND",
      boost: { heading: 4, page: 2 },
      // The list of reason codes has a short heading for many words that another page explains.
      boostDocument: (id: string) => (id.startsWith("manual/reasons/") ? 0.5 : 1),
    },
  });
  const sections = await fetchAsset<Section[]>("search");
  index.addAll(sections);
  function find(words: string): SearchResult[] {
    const hits = index.search(words);
    // A pasted pend reason also has the names of hosts and limits, which no page has.
    return hits.length > 0 ? hits : index.search(words, { combineWith: "OR", prefix: false, fuzzy: false });
  }
  /** The parts of the page that is named after a section, those on its options first. */
  function findSection([, name = "", options]: RegExpMatchArray): SearchResult[] {
    const filter = (hit: SearchResult): boolean => (hit.id as string).startsWith(`manual/${name.toLowerCase()}/`);
    return index.search(`${name} ${options}`, { combineWith: "OR", prefix: false, fuzzy: false, filter });
  }
  return (query) => {
    // In a pasted command, the sections of the request say what it is about, and bsub or a file's name do not.
    const ofSections = [...query.matchAll(/(\w+)\[([^\]]*)/g)].map(findSection);
    const best = [...ofSections.flatMap((hits) => hits.slice(0, 1)), ...ofSections.flatMap((hits) => hits.slice(1, 3))];
    const found = [...new Map([...best, ...find(query)].map((hit) => [hit.id, hit])).values()];
    const quoted = sections.filter((section) => isQuotedIn(query, section));
    const others = found.filter((hit) => !quoted.some((section) => section.id === hit.id));
    return [
      ...quoted.map((section) => listItem(section, "")),
      ...others.map((hit) => listItem(hit as unknown as Section, hit.terms[0] ?? "")),
    ].slice(0, 8);
  };
}

/** A query that holds a whole heading of several words, as a pasted pend reason does, asks for that section. */
function isQuotedIn(query: string, { heading }: Section): boolean {
  return heading.split(" ").length > 2 && query.toLowerCase().includes(heading.toLowerCase());
}

function listItem(section: Section, term: string): HTMLElement {
  // The excerpt starts at a word, a little before the term.
  const found = section.text.toLowerCase().indexOf(term);
  const from = section.text.lastIndexOf(" ", Math.max(0, found - 30)) + 1;
  const title = section.heading === section.page ? section.page : `${section.page} › ${section.heading}`;
  const link = Object.assign(document.createElement("a"), { href: page(section.id) });
  link.append(
    Object.assign(document.createElement("strong"), { textContent: title }),
    Object.assign(document.createElement("span"), {
      textContent: `${from > 0 ? "… " : ""}${section.text.slice(from, from + 110)}…`,
    }),
  );
  const item = document.createElement("li");
  item.append(link);
  return item;
}
