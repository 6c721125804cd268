import type { VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { HostSearch, Result } from "../types";
import { ActionsContext } from "./actions";
import { HostChanges } from "./what-if";

/** Asks about any one host. It asks again with each new result. */
export function FindHost({ result }: { result: Result }): VNode {
  const actions = useContext(ActionsContext);
  const [name, setName] = useState("");
  const [found, setFound] = useState<HostSearch>();
  useEffect(() => {
    let wanted = true;
    const show = (search?: HostSearch): void => void (wanted && setFound(search));
    // A planner that is down says so in the verdict.
    if (name.trim()) actions?.findHost(name).then(show, () => show());
    else show();
    return () => {
      wanted = false;
    };
  }, [name, result, actions?.shownCount]);
  return (
    <div class="find-host stack" data-part="find">
      <label class="inline">
        Find a host
        <input
          type="search"
          value={name}
          spellcheck={false}
          placeholder="its name, or a part of it"
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <div class="stack" aria-live="polite">
        {found && found.hosts.length !== 1 && <p class="muted">{found.summary}</p>}
        {found?.hosts.map((host) => (
          <div key={host.name}>
            <p>
              <strong class="names">{host.name}</strong>: {host.state}.
            </p>
            <p class="muted">{host.text}</p>
            {found.hosts.length === 1 && <HostChanges names={[host.name]} code={host.code} />}
          </div>
        ))}
      </div>
    </div>
  );
}
