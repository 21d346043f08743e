/** The little of the orders' syntax that the page writes itself. The club reads and judges it. */

/** @import { HeldCard } from "./types.js" */

const REPEATED =
  /^((?:[*!X]|lose) )?(?:(\d+) )?((?:[AFNI]|Barracks|Harbor|Factory|Mill|Academy)\b.*)$/;

/** @param {string} text */
export function linesOf(text) {
  return text.trim() ? text.replace(/(\r?\n)+$/, "").split(/\r\n|\r|\n/) : [];
}

/** How often a line is repeated, or 0 if it is of no form that can be. @param {string} line */
export function timesOf(line) {
  const found = REPEATED.exec(line);
  return found ? Number(found[2] ?? 1) : 0;
}

/** @param {string} line @param {number} times */
export function repeated(line, times) {
  return line.replace(REPEATED, (_, sign = "", __, rest) =>
    times > 1 ? `${sign}${times} ${rest}` : sign + rest,
  );
}

/** The lines with one more, which joins its like if there is one. @param {string[]} lines @param {string} line */
export function withLine(lines, line) {
  const times = timesOf(line);
  const index = times ? lines.findLastIndex((old) => repeated(old, 1) === repeated(line, 1)) : -1;
  if (index < 0) return [...lines, line];
  return lines.with(index, repeated(line, times + timesOf(lines[index])));
}

/** @param {Pick<HeldCard, "name" | "blanks">} card @param {string[]} values One for each blank. */
export function playing({ name, blanks }, values) {
  const given = blanks.map(({ joiner }, index) => (values[index] ? joiner + values[index] : ""));
  const listed = given.join("").replace(/^(, |-)/, "");
  return listed ? `card: ${name} (${listed})` : `card: ${name}`;
}

/** @param {string} card @param {string} seat */
export function giving(card, seat) {
  return `card: ${card} (to ${seat})`;
}

/** @param {string} move @param {string} seat Empty for nobody. */
export function helping(move, seat) {
  return seat ? `${move} for ${seat}` : move;
}

/** @param {number} amount @param {string} resource @param {string} seat */
export function trading(amount, resource, seat) {
  return `# ${amount} ${resource} to ${seat}`;
}
