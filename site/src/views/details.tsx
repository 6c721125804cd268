// All that stands under the verdict on one job.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Picture, Result } from "../types";
import { SpotlightContext } from "./actions";
import { FindHost } from "./find-host";
import { count } from "./format";
import { Fold } from "./parts";
import { LaterRemarks, ReadingRemarks, Remarks, sortRemarks } from "./remarks";
import { type Section, sectionsOf, type Subject, type TabName } from "./sections";
import { type Tab, Tabs } from "./tabs";

const sectionOfPicture: Record<Picture, string> = { hosts: "hosts", limits: "limits", timeline: "wait" };

const tabLabels: Record<TabName, string> = {
  plans: "Plans and spans",
  changes: "Changes",
  hosts: "Hosts",
  limits: "Time and limits",
  notes: "Notes",
};

function isHostPicture({ name }: Section): boolean {
  return name === sectionOfPicture.hosts;
}

function Titled({ name, title, note, body }: Omit<Section, "tab">): VNode {
  return (
    <section class="titled" data-part={name}>
      <h3>
        {title} {note && <span class="muted">{note}</span>}
      </h3>
      {body}
    </section>
  );
}

/** The manual has no tabs, as its examples are read without a script. */
function Folded(subject: Subject): VNode {
  const remarks = sortRemarks(subject.planned.result);
  return (
    <>
      <Remarks list={remarks.errors} />
      {sectionsOf(subject).map(
        ({ name, title, note, inManual, body }) =>
          inManual && (
            <Fold key={`${name} ${inManual}`} name={name} title={title} note={note} open={inManual === "open"}>
              {body}
            </Fold>
          ),
      )}
      <LaterRemarks {...remarks} />
    </>
  );
}

/** A job that is typed is there to be varied. For one that the cluster has, what can be done matters most. */
function preferredTab({ request, ending }: Result): TabName {
  return request.status && !ending ? "changes" : "plans";
}

/** The one picture that explains the answer, and the rest under tabs. */
function Tabbed(subject: Subject): VNode {
  const { result } = subject.planned;
  const { errors, notes, reading } = sortRemarks(result);
  const warnings = notes.filter((each) => each.severity === "warning");
  const others = notes.filter((each) => each.severity !== "warning");

  const sections = sectionsOf(subject);
  const picture = result.brief?.picture;
  const lead = picture && sections.find(({ name }) => name === sectionOfPicture[picture]);

  // An error of ours may be a typo that the next key mends, so the page keeps its shape. The cluster's refusal is not.
  const mayBeTypo = errors.length > 0 && !result.refusal;
  const shape = useRef({ hasPicture: false, hasHosts: false });
  // The hosts are drawn a moment after the verdict, but an answer with any picture has them.
  if (!mayBeTypo)
    shape.current = { hasPicture: Boolean(picture), hasHosts: Boolean(picture) || sections.some(isHostPicture) };
  const { hasPicture, hasHosts } = shape.current;

  function tabOf(name: TabName): Tab {
    const own = sections.filter((section) => section.tab === name && section !== lead);
    const hasMore = name === "notes" && others.length + reading.length > 0;
    return {
      name,
      label: tabLabels[name],
      flag: name === "notes" && result.depends ? count(result.depends.length, "doubt") : undefined,
      isEmpty: own.length === 0 && !hasMore,
      contents: (
        <>
          {name === "notes" && others.length > 0 && (
            <Titled name="notes" title="Notes and assumptions" body={<Remarks list={others} />} />
          )}
          {name === "notes" && <ReadingRemarks list={reading} />}
          {own.map((section) => (
            <Titled key={section.name} {...section} />
          ))}
        </>
      ),
    };
  }

  return (
    <>
      <div class={`lead stack ${hasPicture ? "has-picture" : ""}`}>
        <Remarks list={errors} />
        {lead && <Titled key={lead.name} {...lead} />}
        <Remarks list={warnings} />
        {hasHosts && <FindHost key="find" result={result} />}
      </div>
      <Tabs
        label="More about this answer"
        tabs={(Object.keys(tabLabels) as TabName[]).map(tabOf)}
        preferred={preferredTab(result)}
        holding={mayBeTypo ? "There is nothing to show here until the error is mended." : undefined}
        caption={result.ending && result.allowed && "These are about the same job, submitted again unchanged."}
      />
    </>
  );
}

export function Details(subject: Subject): VNode {
  const [host, setHost] = useState<string>();
  return (
    <SpotlightContext.Provider value={{ host, set: setHost }}>
      {subject.brief ? <Folded {...subject} /> : <Tabbed {...subject} />}
    </SpotlightContext.Provider>
  );
}
