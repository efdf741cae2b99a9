import {
  DirectionalLight,
  Group,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from "three";

import { HandModel } from "./model";

/** A lit hand in a canvas of its own, drawn only when asked. Throws where there is no WebGL. */
export class HandScene {
  readonly hand: HandModel;
  private readonly renderer = new WebGLRenderer({ antialias: true, alpha: true });
  private readonly camera = new PerspectiveCamera(30, 1, 1, 200);
  private readonly scene = new Scene();
  private readonly stand = new Group();
  private readonly resizing: ResizeObserver;

  constructor(holder: HTMLElement, colour: number) {
    this.hand = new HandModel(colour);
    const light = new DirectionalLight(0xffffff, 2);
    light.position.set(-15, 25, 30);
    this.scene.add(this.stand.add(this.hand), light, new HemisphereLight(0xffffff, 0x55626c, 1.5));
    this.camera.position.set(0, 12, 45);
    this.camera.lookAt(0, 7.5, 0);
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    holder.append(this.renderer.domElement);
    this.resizing = new ResizeObserver(() => this.fit(holder.clientWidth, holder.clientHeight));
    this.resizing.observe(holder);
  }

  private fit(width: number, height: number) {
    this.renderer.setSize(width, height);
    this.camera.aspect = width / height;
    this.camera.zoom = Math.min(this.camera.aspect, 1);
    this.camera.updateProjectionMatrix();
    this.draw();
  }

  face(turnDeg: number, mirrored: boolean) {
    const side = mirrored ? -1 : 1;
    this.stand.scale.x = side;
    this.stand.rotation.y = side * MathUtils.degToRad(turnDeg);
  }

  draw() {
    this.renderer.render(this.scene, this.camera);
  }

  dispose() {
    this.resizing.disconnect();
    this.renderer.domElement.remove();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
