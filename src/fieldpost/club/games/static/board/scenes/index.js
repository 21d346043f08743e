/** Which scene the page is in. */

import { withdrawQuestion } from "../parts/controls.js";
import { BattleScene, ChoiceScene, LossOrderScene, LossesScene, ResultScene } from "./battle.js";
import { BidScene } from "./bid.js";
import { CombatScene } from "./combat.js";
import { ConsultScene } from "./consult.js";
import { MoveScene } from "./move.js";
import { PlacingScene } from "./placing.js";
import { PurchaseScene } from "./purchase.js";
import { ResearchScene } from "./research.js";
import { Scene } from "./scene.js";
import { WatchScene } from "./watch.js";

/** @import { Board } from "../board.js" */

/** @type {Record<string, new (board: Board) => Scene>} */
const BY_PROMPT = {
  bid: BidScene,
  research: ResearchScene,
  purchase: PurchaseScene,
  move: MoveScene,
  combat: CombatScene,
  "loss-order": LossOrderScene,
  losses: LossesScene,
  choice: ChoiceScene,
  consult: ConsultScene,
  placing: PlacingScene,
};

export class Scenes {
  /** @type {Map<unknown, Scene>} Kept for a turn, so that an undone purchase is still in the cart. */
  #kept = new Map();
  #turn = "";
  #board;
  #result;
  #asked;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#result = new ResultScene(board);
    this.#asked = this.#find();
  }

  get current() {
    return this.#board.news.reports.length ? this.#result : this.#asked;
  }

  follow() {
    withdrawQuestion();
    this.#asked = this.#find();
  }

  #find() {
    const { prompt, battle, round, power, over } = this.#board.view;
    if (this.#turn !== `${power} ${round}`) this.#kept.clear();
    this.#turn = `${power} ${round}`;
    const watching = battle && !over ? BattleScene : WatchScene;
    const asked = prompt ? (BY_PROMPT[prompt.prompt] ?? Scene) : watching;
    const Kind = this.#board.venue?.Scene ?? asked;
    const scene = this.#kept.get(Kind) ?? new Kind(this.#board);
    this.#kept.set(Kind, scene);
    scene.follow();
    return scene;
  }
}
