/** The signs that house rules put on the map, drawn around the origin for a badge of radius 15. */

/** @type {Record<string, string>} Strokes. For any other sign there is a plain token. */
export const SIGNS = {
  convoy: "M-9 1h18l-3 6H-6zM-4 1v-5h6v5M-1-4v-4",
  port: "M0-5V9M-4-2h8M-8 3c1 8 15 8 16 0M0-5a2 2 0 1 1 0-4 2 2 0 0 1 0 4",
  neutral: "M0-9l8 3c0 8-3 12-8 15-5-3-8-7-8-15z",
  contested: "M-7-7 7 7M7-7-7 7M-8 3l5 5M8 3 3 8",
  cargo: "M-7-7H7V7H-7zM-7-7 7 7",
  atomic: "M-8-2c-3-9 19-9 16 0zM-2-2l-1 10M2-2l1 10M-7 8H7",
  commanded: "M-7-1 0-7l7 6M-7 6 0 0l7 6",
};
export const TOKEN = "M0-5a5 5 0 1 0 0 10A5 5 0 0 0 0-5";
