import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlottedRow, PlottedSection, Tick } from "../../../generated/replies";
import { t } from "../../ui/language";

/** The columns that only say again, as numbers, what the plot shows. */
const RANGES = ["误差范围", "likely range"];

/** A table of figures, each row with its piece of the plot. */
export function Plot({ section, isDetailed }: { section: PlottedSection; isDetailed: boolean }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const { title, note, columns, ticks, rows } = section;
  const shown = [...columns.keys()].filter((at) => isDetailed || !RANGES.includes(columns[at] ?? ""));
  return (
    <section class="panel stack figures">
      <h2>{title}</h2>
      {note && <p class="faint">{note}</p>}
      <table>
        <thead>
          <tr>
            {shown.map((at) => (
              <th key={at} scope="col">
                {columns[at]}
              </th>
            ))}
            <td class="plot">
              <svg aria-hidden="true">
                {ticks.map(({ x, label }) => (
                  <text key={x} x={`${x}%`} y="70%">
                    {label}
                  </text>
                ))}
              </svg>
            </td>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} class={row.stands_out ? "out" : ""} hidden={row.is_minor && !showsAll}>
              <th scope="row">{row.cells[0]}</th>
              {shown.slice(1).map((at) => (
                <td key={at} data-column={columns[at]}>
                  {row.cells[at]}
                </td>
              ))}
              <td class="plot">
                <Marks row={row} ticks={ticks} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {section.can_fold && (
        <button type="button" class="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t("收起", "Show fewer") : t(`显示全部 ${rows.length} 行`, `Show all ${rows.length} rows`)}
        </button>
      )}
    </section>
  );
}

function Marks({ row: { mark, baseline }, ticks }: { row: PlottedRow; ticks: Tick[] }): JSX.Element {
  const intervals = [
    ["baseline", baseline, "72%"],
    ["mark", mark, baseline ? "32%" : "50%"],
  ] as const;
  return (
    <svg aria-hidden="true">
      {ticks.map(({ x, is_zero }) => (
        <line key={x} class={is_zero ? "zero" : "grid"} x1={`${x}%`} x2={`${x}%`} y2="100%" />
      ))}
      {intervals.map(
        ([kind, interval, y]) =>
          interval && (
            <g key={kind} class={kind}>
              <line x1={`${interval.low}%`} x2={`${interval.high}%`} y1={y} y2={y} />
              <circle cx={`${interval.x}%`} cy={y} r="3.5" />
            </g>
          ),
      )}
    </svg>
  );
}
