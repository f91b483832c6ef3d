// The pretend players and their groups, as in src/players.rs. A private chat has its player's id.

export const PLAYERS = new Map([
  ["ann", { name: "Ann", initial: "A", isAdmin: true }],
  ["bob", { name: "Bob", initial: "B", isAdmin: true }],
  ["ming", { name: "小明", initial: "明", isAdmin: true }],
  ["cy", { name: "Cy", initial: "C", isAdmin: false }],
  ["dee", { name: "Dee", initial: "D", isAdmin: false }],
  ["eli", { name: "Eli", initial: "E", isAdmin: false }],
  ["flo", { name: "Flo", initial: "F", isAdmin: false }],
  ["lan", { name: "小兰", initial: "兰", isAdmin: false }],
]);

export const ROOMS = /** @type {const} */ (["private", "hall", "garden"]);
