// Go has the page's one thread. This keeps it from holding that too long, and from sleeping in a hidden tab.

/** How many milliseconds ticks may keep the browser from drawing, and from hearing the player and the network. */
const longestTask = 25;

let taskBegan = 0;

function endTask() {
  taskBegan = 0;
}

/** Returns a promise of the browser's next turn if this one has lasted too long. */
export function yieldIfOverdue() {
  if (taskBegan === 0) {
    taskBegan = performance.now();
    queueMicrotask(endTask);
  }
  if (performance.now() - taskBegan < longestTask) {
    return undefined;
  }
  return new Promise((resolve) => {
    const channel = new MessageChannel(); // unlike a timer, it is never held back
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}

/**
 * A hidden tab's timers fire once a second at best, which would cost a player their seat in a room. A worker's
 * are left alone, so one calls back for as long as the tab is hidden.
 * @param {() => unknown} wake
 */
export function keepAwake(wake) {
  /** @type {Worker | undefined} */
  let metronome;
  const follow = () => {
    metronome?.terminate();
    if (document.hidden) {
      const script = new Blob(["setInterval(() => postMessage(null), 8)"], { type: "text/javascript" });
      const url = URL.createObjectURL(script);
      metronome = new Worker(url);
      metronome.onmessage = wake;
      URL.revokeObjectURL(url);
    }
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}

/**
 * Calls back if the browser ends the program in the middle of a call, as it does when the stack is full.
 * @param {Go} go
 * @param {(error: unknown) => void} listener
 */
export function onTrap(go, listener) {
  const resume = go._resume;
  go._resume = () => {
    try {
      resume.call(go);
    } catch (error) {
      listener(error);
      reportError(error);
    }
  };
}

/**
 * Keeps late timers and promises from calling a program that has exited, which would throw.
 * @param {Go} go
 */
export function letLie(go) {
  go._scheduledTimeouts.clear();
  go._resume = () => {};
}
