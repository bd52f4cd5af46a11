// The agent. It runs before any script of the game's, in each page, frame and worker.

import { installAnimations } from "./animation";
import { installAudio } from "./audio";
import { installDisguises } from "./core/patch";
import { installPump, namesInFlight } from "./core/pump";
import { inWorker } from "./core/real";
import { joinWorld, reattach } from "./core/realm";
import { isInstalled, isRoot, isStepped, world } from "./core/world";
import { installDrawing } from "./draw";
import { installGpu } from "./gpu";
import { installInput } from "./input";
import { hideFlushKey } from "./input/mouse";
import { installDatabase } from "./loads/database";
import { installDecodes } from "./loads/decodes";
import { installElements } from "./loads/elements";
import { installFetch } from "./loads/fetch";
import { installFonts } from "./loads/fonts";
import { installMessages } from "./loads/messages";
import { installRequests } from "./loads/requests";
import { installImport, installScripts } from "./loads/scripts";
import { framesRest } from "./loads/signals";
import { installWatcher } from "./loads/watcher";
import { installMedia } from "./media";
import { installObservers } from "./observers";
import { run } from "./ops";
import { installProfile, startProfile, stopProfile } from "./profile";
import { installScenes } from "./scene";
import { installApi } from "./state/expose";
import { installInspection } from "./state/inspect";
import { installMemories } from "./state/wasm";
import { installDates } from "./time/dates";
import { installFrames } from "./time/frames";
import { installPerformance } from "./time/performance";
import { installRandom } from "./time/random";
import { installStamps } from "./time/stamps";
import { installTasks } from "./time/tasks";
import { installTimers } from "./time/timers";
import { installEscapes } from "./window/escapes";
import { installLogs } from "./window/logs";
import { installNavigation } from "./window/navigation";
import { installChild } from "./workers/child";
import { installWorkers, runningWorker } from "./workers/parent";

function installEverywhere(): void {
  installDisguises();
  joinWorld();
  installPump();
  installApi();
  installLogs();
  installEscapes();

  installDrawing(world.config.draw);

  installStamps();
  installTimers();
  installFrames();
  installTasks();
  installDates();
  installPerformance();
  installRandom();

  installFetch();
  installRequests();
  installDecodes();
  installFonts();
  installDatabase();
  installMessages();
  installWorkers();
  installGpu();
}

function installInDocument(): void {
  installWatcher();
  installElements();
  installScripts();
  installNavigation();
  installInput();
  installScenes();
  installMemories();
  installInspection();
  installAnimations();
  installObservers();
  installAudio();
  installMedia();
  installProfile();
}

/** What the host calls. */
function installEntry(): void {
  const progress = (): object => ({ tick: world.tick, waitingFor: namesInFlight(), worker: runningWorker() });
  Object.defineProperty(globalThis, "__framestep", {
    value: { run, progress, framesRest, startProfile, stopProfile },
  });
}

if (isInstalled) {
  reattach();
} else {
  installImport();
  if (!inWorker) hideFlushKey();
  if (isStepped) {
    installEverywhere();
    if (inWorker) installChild();
    else installInDocument();
    if (isRoot && !inWorker) installEntry();
  }
}
