// Reads what a game sends. None of it is trusted.

export class Nonsense extends Error {}

const MAX_STATE_BYTES = 500_000;
const MAX_SECONDS = 1e9;

export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export function expect(holds, fault) {
  if (!holds) throw new Nonsense(fault);
}

/** A copy that holds only what JSON can. */
export function plain(value) {
  try {
    return JSON.parse(JSON.stringify(value ?? null));
  } catch {
    throw new Nonsense("it is not JSON");
  }
}

function seconds(input, name, otherwise, least = 0) {
  const value = input[name] ?? otherwise;
  expect(Number.isFinite(value) && value >= least && value <= MAX_SECONDS, `${name} is not a time`);
  return value;
}

/** Whatever the message leaves out stays as it was in `last`. */
export function readBoard(input, last) {
  expect(isObject(input), "it has no input");
  const state = input.boardState ?? last.state;
  expect(typeof state === "string", "boardState is not text");
  // As it will travel: quoted once so that any character can be stored, and again in the request.
  expect(new Blob([JSON.stringify(JSON.stringify(state))]).size <= MAX_STATE_BYTES, "boardState is too large");
  return {
    state,
    seconds: seconds(input, "elapsedTimeSecs", last.seconds),
    // Below zero, it is a bonus.
    penalty: seconds(input, "additionalTimeAddedSecs", last.penalty, -MAX_SECONDS),
  };
}

export function readDeeds(deeds) {
  expect(Array.isArray(deeds ?? []), "deeds is not a list");
  return plain(deeds ?? [])
    .filter((deed) => typeof deed?.id === "string" && deed.id && deed.value != null)
    .map(({ id, value, textRepresentation: text, persist }) => ({
      id,
      value,
      textRepresentation: text == null ? undefined : String(text),
      persist: Boolean(persist),
    }));
}

export function readReport({ input, config }, board) {
  // The SDK adds these itself only to a list that the game passed. Later ones win.
  const standard = [
    { id: "points", value: input.pointsAwarded },
    { id: "time", value: Math.round(board.seconds) + Math.round(board.penalty) },
  ];
  const shown = Array.isArray(config?.showLeaderboards) ? config.showLeaderboards : [];
  return {
    deeds: [...readDeeds(standard), ...readDeeds(config?.deeds)],
    solved: input.completed !== false,
    showLeaderboards: shown.filter((id) => typeof id === "string").slice(0, 12),
  };
}
