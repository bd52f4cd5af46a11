import * as THREE from "three";
import { HEIGHT, random, run, state, WIDTH } from "./common.js";

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas") });
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(55, WIDTH / HEIGHT, 0.1, 100);
const scene = new THREE.Scene();
scene.background = new THREE.Color("#8ec5ff");

const sun = new THREE.DirectionalLight("white", 2.5);
sun.position.set(8, 16, 6);
sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -16, right: 16, top: 16, bottom: -16 });
scene.add(sun, new THREE.HemisphereLight("white", "#335533", 1));

function addMesh(geometry, color) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.castShadow = true;
  scene.add(mesh);
  return mesh;
}

const ground = addMesh(new THREE.PlaneGeometry(40, 40).rotateX(-Math.PI / 2), "#4f9d57");
ground.castShadow = false;
ground.receiveShadow = true;
const player = addMesh(new THREE.CapsuleGeometry(0.4, 0.8), "white");

const shapes = [
  new THREE.BoxGeometry(),
  new THREE.IcosahedronGeometry(0.6, 1),
  new THREE.ConeGeometry(0.6, 1.2),
];
const enemies = Array.from({ length: 60 }, (_, index) => ({
  mesh: addMesh(shapes[index % shapes.length], new THREE.Color().setHSL(random(), 0.7, 0.5)),
  radius: 1 + random() * 10,
  angle: random() * 2 * Math.PI,
}));

run(() => {
  player.position.set((state.player.x - WIDTH / 2) / 30, 0.8, (state.player.y - HEIGHT / 2) / 30);
  for (const enemy of enemies) {
    enemy.angle += 0.04 / enemy.radius;
    const { mesh, radius, angle } = enemy;
    mesh.position.set(
      radius * Math.cos(angle),
      0.6 + Math.abs(Math.sin(8 * angle)),
      radius * Math.sin(angle),
    );
    mesh.rotation.y = 3 * angle;
    if (mesh.position.distanceTo(player.position) < 1.2) {
      state.score += 10;
      enemy.radius = 1 + random() * 10;
    }
  }
  camera.position.set(player.position.x + state.aim.x / WIDTH, 9, player.position.z + 14);
  camera.lookAt(player.position);
  renderer.render(scene, camera);
});
