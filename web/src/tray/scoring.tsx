import type { JSX } from "preact";
import { excerpt, SCORING_RULES } from "../../../src/internal.js";
import { Action } from "../action.js";
import { Editor } from "../formula/editor.js";
import { Fault } from "../formula/fault.js";
import { totalOf } from "../rolls/total.js";
import type { Counsel } from "./advice-worker.js";
import type { Standing } from "./standing.js";
import { MOST_THROWS, type Tray, turnLengthOf } from "./stored.js";
import { knownRule, ownRulesIn, throwsLeftIn } from "./tray.js";

interface Props {
  readonly tray: Tray;
  readonly standing: Standing;
  readonly counsel: Counsel | undefined;
  readonly onChange: (changes: Partial<Pick<Tray, "rule" | "ownRules" | "turnLength">>) => void;
  readonly onFreeze: (indexes: readonly number[]) => void;
}

const EDITOR = "scoring-rule";
const MOST_NAMED = 8;

export function Scoring({ tray, standing, counsel, onChange, onFreeze }: Props): JSX.Element {
  const { rule } = tray;
  const { fault, score } = standing;
  const ownRules = ownRulesIn(tray);
  const named = score && knownRule(rule)?.scores?.[score.total];
  const left = throwsLeftIn(tray);
  const best = left > 0 ? counsel?.freeze : undefined;
  const followed = tray.cup?.dice.every(({ frozen }, index) => frozen === best?.includes(index));
  return (
    <div class="scoring">
      <div class="counsel">
        <div role="status">
          <p class="score">
            Score <strong>{score ? totalOf(score) : "–"}</strong>{" "}
            {rule.trim() && (
              <span class="hint">
                {named && `${named} · `}
                {left === 1 ? "1 throw left" : `${left || "No"} throws left`}
              </span>
            )}
          </p>
          <p class="advice">{adviceOf(tray, standing, counsel)}</p>
        </div>
        <Action can={best !== undefined && !followed} onClick={() => best && onFreeze(best)}>
          Freeze the best
        </Action>
      </div>
      <div class="choices">
        <label for="scoring-choice">Scoring</label>
        <label for="turn-length">Throws a turn</label>
        <select
          id="scoring-choice"
          value={rule}
          onChange={(event) => onChange({ rule: event.currentTarget.value, ownRules })}
        >
          <option value="">None</option>
          {ownRules.map((own) => (
            <option key={own} value={own}>
              Your own rule: {excerpt(own.replace(/\s+/g, " "))}
            </option>
          ))}
          {Object.entries(SCORING_RULES).map(([game, rules]) => (
            <optgroup key={game} label={game}>
              {rules.map(({ name, rule }) => (
                <option key={name} value={rule}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        <select
          id="turn-length"
          value={turnLengthOf(tray)}
          onChange={(event) => onChange({ turnLength: Number(event.currentTarget.value) })}
        >
          {Array.from({ length: MOST_THROWS }, (_, index) => (
            <option key={index} value={index + 1}>
              {index + 1}
            </option>
          ))}
        </select>
      </div>
      <Editor
        id={EDITOR}
        label="Scoring rule"
        placeholder="hand kh3"
        text={rule}
        invalid={fault !== undefined}
        fault={fault?.span}
        onInput={(rule) => onChange({ rule })}
      />
      <div id={`${EDITOR}-reading`} aria-live="polite">
        {fault ? (
          <Fault
            text={rule}
            // A scoring rule has only the standard dialect.
            fault={{
              message: fault.message,
              span: fault.span,
              suggestions: fault.suggestions.filter(({ dialect }) => !dialect),
            }}
            onTake={({ text }) => {
              onChange({ rule: text });
              document.getElementById(EDITOR)?.focus();
            }}
          />
        ) : (
          <p class="hint">
            A rule reads the tray's dice as the pool <code>hand</code>.
          </p>
        )}
      </div>
    </div>
  );
}

function adviceOf(tray: Tray, { fault, score, position }: Standing, counsel: Counsel | undefined): string {
  if (!tray.rule.trim()) return "Pick or write a scoring rule, to see the best dice to freeze.";
  if (fault) return "The rule has a fault.";
  if (!position) return "Roll every die to score the hand.";
  const { dice, throwsLeft } = position;
  if (throwsLeft === 0 && score) return "That was the turn's last throw.";
  if (!counsel) return "Working out the best dice to freeze…";
  if (!counsel.freeze) return counsel.message;
  const { freeze, worth } = counsel;
  const unscored = score ? "" : " The rule rolls other dice too, so there is no fixed score.";
  if (throwsLeft === 0) return `${worth}.${unscored}`;
  const marked =
    freeze.length > MOST_NAMED
      ? `${freeze.length} dice`
      : freeze.map((index) => dice[index]?.value).join(", ");
  const move =
    freeze.length === 0
      ? "Roll them all."
      : freeze.length === dice.length
        ? "★ Keep them all."
        : `★ Freeze ${marked}.`;
  return `${move} ${worth}, with best play.${unscored}`;
}
