import { Text } from "@mantine/core";

import type { TaskOutput } from "@/core/api/schema";

export function Instructions({ task }: { task: TaskOutput }) {
  return (
    <Text style={{ whiteSpace: "pre-line" }}>
      {task.description || "This task has no written instructions."}
    </Text>
  );
}

export function ExampleClip({ taskId }: { taskId: string }) {
  return (
    <video
      src={`/api/v1/tasks/${taskId}/example/clip`}
      aria-label="An expert doing the task"
      preload="metadata"
      width="100%"
      style={{ borderRadius: "var(--mantine-radius-md)" }}
      controls
      muted
      playsInline
    />
  );
}

export function CameraDrawing() {
  return (
    <svg
      viewBox="0 0 320 160"
      role="img"
      aria-label="From the side: a phone on a stand looks down across the table at the hands and the pad, and the face is out of its view"
      style={{ width: "100%", maxWidth: 400, alignSelf: "center" }}
      fill="none"
      stroke="#16232b"
      strokeWidth={3}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d="M60 50 232 92 232 128 112 128Z" fill="#d3eeec" stroke="none" />
      <path d="M14 128H250M48 62V128M34 128 48 110 62 128" />
      <rect
        x={47}
        y={30}
        width={11}
        height={38}
        rx={3}
        transform="rotate(28 52 49)"
        fill="#0b6b6b"
        stroke="#0b6b6b"
      />
      <rect x={150} y={119} width={48} height={8} rx={3} fill="#f0b9a0" strokeWidth={2} />
      <circle cx={268} cy={30} r={16} />
      <path d="M273 47Q288 90 284 150M275 62 248 102 204 107" />
      <ellipse cx={194} cy={108} rx={10} ry={6} fill="white" />
      <path d="M186 109 172 117" strokeWidth={2} />
      <g fill="#55626c" stroke="none" fontSize={11} textAnchor="middle">
        <text x={54} y={18}>
          Phone, kept still
        </text>
        <text x={172} y={146}>
          Both hands and the pad
        </text>
        <text x={206} y={30}>
          Face out of view
        </text>
      </g>
    </svg>
  );
}
