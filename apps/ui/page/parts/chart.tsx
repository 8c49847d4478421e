import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

export interface Bars {
  /** What it shows, for someone who cannot see it. */
  summary: string;
  labels: string[];
  /** They are stacked. */
  series: Array<{ label: string; values: number[] }>;
  /** Points above some bars, each kind with a shape of its own. `null` is no point. */
  marks?: Array<{ label: string; values: Array<number | null> }>;
  format(value: number): string;
}

/** Told apart with any kind of colour vision, on light and on dark. */
const COLOURS = ["#8a939b", "#3b7dd8", "#e08a2b", "#2fa39a", "#a06cd0", "#d9577a"];
const SHAPES = ["rectRot", "triangle", "circle", "rect", "crossRot", "star"] as const;
const DARK = matchMedia("(prefers-color-scheme: dark)");

function configurationOf({ labels, series, marks = [], format }: Bars): ChartConfiguration {
  const style = getComputedStyle(document.documentElement);
  const [ink, soft, line] = ["--ink", "--soft", "--line"].map((name) => style.getPropertyValue(name));
  const isDense = labels.length > 60;
  const bars = series.map(({ label, values }, at) => ({
    ...{ label, data: values, stack: "bars", pointStyle: "rect", maxBarThickness: 48 },
    ...{ barPercentage: isDense ? 1 : 0.9, categoryPercentage: isDense ? 1 : 0.85 },
    backgroundColor: COLOURS[series.length === 1 ? 1 : at % COLOURS.length],
  }));
  const points = marks.map(({ label, values }, at) => ({
    ...{ type: "line" as const, label, data: values, stack: label, showLine: false, order: -1 },
    ...{ pointStyle: SHAPES[at % SHAPES.length], pointRadius: 5, borderColor: ink, backgroundColor: ink },
  }));
  return {
    type: "bar",
    data: { labels, datasets: [...bars, ...points] },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { stacked: true, grid: { display: false }, ticks: { color: soft, maxRotation: 0, maxTicksLimit: 8 } },
        y: { stacked: true, grid: { color: line }, ticks: { color: soft, callback: (value) => format(Number(value)) } },
      },
      plugins: {
        legend: {
          display: series.length > 1,
          position: "bottom",
          labels: { color: ink, usePointStyle: true, boxHeight: 8 },
        },
        tooltip: {
          filter: ({ raw }) => Boolean(raw),
          callbacks: {
            label: ({ dataset, datasetIndex, raw }) =>
              datasetIndex < series.length ? `${dataset.label}: ${format(Number(raw))}` : dataset.label,
          },
        },
      },
    },
  };
}

export function BarChart(bars: Bars): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isDark, setDark] = useState(DARK.matches);
  useEffect(() => {
    const follow = (): void => setDark(DARK.matches);
    DARK.addEventListener("change", follow);
    return () => DARK.removeEventListener("change", follow);
  }, []);
  useEffect(() => {
    const chart = canvas.current && new Chart(canvas.current, configurationOf(bars));
    return () => chart?.destroy();
  }, [JSON.stringify(bars), isDark]);
  return (
    <div class="chart" role="img" aria-label={bars.summary}>
      <canvas ref={canvas} />
    </div>
  );
}
