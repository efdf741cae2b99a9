/** A jointed right hand, about 19 units (centimetres) long. Fingers point up +y and curl to +z. */

import {
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

import type { HandPoses, JointFlexion } from "@/core/api/schema";

type Finger = JointFlexion["finger"];
/** The API client gives tuples as plain arrays. */
export type Poses = Omit<HandPoses, "wrist_xyzw"> & { wrist_xyzw: number[][] | null };

type Triple = [number, number, number];

const JOINTS = ["mcp", "pip", "dip"] as const;
const RESTING_DEG = 8;
const MARKED_COLOUR = 0xf59e0b;
const FINGERS: Record<Finger, { base: Triple; turn: Triple; bones: Triple; radius: number }> = {
  thumb: { base: [2.6, 2, 0.5], turn: [0.15, -0.9, -0.75], bones: [4.2, 3.1, 2.1], radius: 1.15 },
  index: { base: [2.95, 8.6, 0], turn: [0, 0, -0.1], bones: [4.1, 2.4, 1.5], radius: 0.98 },
  middle: { base: [0.95, 8.8, 0], turn: [0, 0, 0], bones: [4.5, 2.8, 1.6], radius: 1 },
  ring: { base: [-1.05, 8.6, 0], turn: [0, 0, 0.08], bones: [4.2, 2.6, 1.5], radius: 0.95 },
  little: { base: [-3, 8.1, 0], turn: [0, 0, 0.2], bones: [3.3, 1.9, 1.3], radius: 0.85 },
};

export class HandModel extends Group {
  private readonly joints = new Map<string, Group>();
  private readonly skins = new Map<Finger, MeshStandardMaterial>();

  constructor(private readonly colour: number) {
    super();
    const skin = new MeshStandardMaterial({ color: colour, roughness: 0.55 });
    const palm = new Mesh(
      new RoundedBoxGeometry(8.2, 9.6, 2.5, 5, 1.25).translate(0, 4.6, 0),
      skin,
    );
    const ball = new Mesh(new SphereGeometry(2).scale(1, 1.4, 0.85).translate(2.3, 2.8, 0.5), skin);
    const wrist = new Mesh(
      new CylinderGeometry(3.3, 2.8, 4.5, 32).scale(1, 1, 0.42).translate(0, -0.8, 0),
      skin,
    );
    this.add(palm, ball, wrist);
    for (const finger of Object.keys(FINGERS) as Finger[]) this.addFinger(finger, skin.clone());
  }

  private addFinger(finger: Finger, skin: MeshStandardMaterial) {
    const { base, turn, bones, radius } = FINGERS[finger];
    let parent = new Group();
    parent.position.set(...base);
    parent.rotation.set(...turn, "ZYX");
    this.add(parent);
    this.skins.set(finger, skin);
    JOINTS.forEach((name, place) => {
      const length = bones[place]!;
      const joint = new Group();
      joint.position.y = bones[place - 1] ?? 0;
      joint.rotation.x = MathUtils.degToRad(RESTING_DEG);
      joint.add(
        new Mesh(
          new CapsuleGeometry(radius * (1 - place * 0.08), length, 6, 16).translate(
            0,
            length / 2,
            0,
          ),
          skin,
        ),
      );
      parent.add(joint);
      this.joints.set(`${finger} ${name}`, joint);
      parent = joint;
    });
  }

  /** A joint with no sensor stays at rest. */
  pose({ joints, wrist_xyzw }: Poses, row: number) {
    for (const { finger, joint, degrees } of joints) {
      this.joints.get(`${finger} ${joint}`)!.rotation.x = MathUtils.degToRad(
        degrees[row] ?? RESTING_DEG,
      );
    }
    this.quaternion.fromArray(wrist_xyzw?.[row] ?? [0, 0, 0, 1]);
  }

  mark(marked: Finger | null) {
    this.skins.forEach((skin, finger) =>
      skin.color.set(finger === marked ? MARKED_COLOUR : this.colour),
    );
  }
}
