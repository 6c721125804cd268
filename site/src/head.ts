// Runs before the page is drawn, so that nothing flashes that is then taken back.

import { bringsOwnInput, siteHasCluster } from "./playground/own-input";
import "./theme";

const { classList } = document.documentElement;
classList.add("scripted");
// The playground's HTML holds the opening example's answer, which stays hidden without this class.
classList.toggle("opens-on-example", !bringsOwnInput() && !siteHasCluster());
