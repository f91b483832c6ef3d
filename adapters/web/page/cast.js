// The pretend players and their groups, as in src/cast.rs. A private chat has its player's id.

export const PLAYERS = new Map([
  ["ann", { name: "Ann", initial: "A" }],
  ["bob", { name: "Bob", initial: "B" }],
  ["ming", { name: "小明", initial: "明" }],
]);

export const ROOMS = /** @type {const} */ (["private", "hall", "garden"]);
