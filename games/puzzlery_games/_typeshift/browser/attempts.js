const MOST_EFFORT = 10_000;

/**
 * Offers rows to the server one at a time, since only it has the word list.
 * The slides behind a refused row count towards the next. The queue survives a reload.
 */
export function createAttempts(host, { onFound, onRefused }) {
  const { waiting = [], effort = { slides: 0, distance: 0 } } = host.memory.get() ?? {};
  const refusals = new Map();
  let current = null;

  const save = () => host.memory.set({ ...host.memory.get(), waiting, effort });

  function add(total, { slides, distance }) {
    total.slides = Math.min(MOST_EFFORT, total.slides + slides);
    total.distance = Math.min(MOST_EFFORT, total.distance + distance);
  }

  async function sendNext() {
    if (current || host.complete || waiting.length === 0) return;
    current = waiting.shift();
    save();
    const { word, slides, distance } = current;
    const resting = !current.insisted;
    try {
      onFound(await host.move({ word, slides, distance, resting }));
    } catch (error) {
      if (!error.code) throw error;
      add(waiting[0] ?? effort, current);
      save();
      const unlisted = error.code === "not-a-word";
      if (unlisted) refusals.set(word, { message: error.message, resting });
      if (unlisted && resting && current.insisted) enqueue(word, true);
      else if (current.insisted || !(unlisted || error.code === "repeat")) onRefused(error.message);
    } finally {
      current = null;
      sendNext();
    }
  }

  function enqueue(word, insisted) {
    waiting.push({ word, insisted, ...effort });
    effort.slides = effort.distance = 0;
    save();
    sendNext();
  }

  sendNext();
  return {
    countSlide(distance) {
      add(effort, { slides: 1, distance });
      save();
    },

    /** A refusal is silent unless the player `insisted`. */
    offer(word, insisted) {
      const same = [current, ...waiting].find((attempt) => attempt?.word === word);
      const refusal = refusals.get(word);
      if (same) {
        same.insisted ||= insisted;
      } else if (!refusal || (insisted && refusal.resting)) {
        // A row that is insisted on goes again, so that the designers hear of it.
        enqueue(word, insisted);
      } else if (insisted) {
        onRefused(refusal.message);
      }
    },
  };
}
