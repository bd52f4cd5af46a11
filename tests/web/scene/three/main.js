import * as THREE from "three";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(400, 300);
renderer.autoClear = false;
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(90, 4 / 3, 1, 100);
camera.position.set(0, 0, 10);
const group = new THREE.Group();
group.position.x = 1;
const ball = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshBasicMaterial({ color: 0x3366ff }));
Object.assign(ball, { name: "ball", bounces: 0 });
scene.add(group.add(ball), new THREE.AmbientLight());

// The scene goes through an effect. A HUD with more objects and a mini-map are drawn over it.
const target = new THREE.WebGLRenderTarget(40, 30);
const flat = new THREE.OrthographicCamera(-1, 1, 1, -1, 0, 1);
const effect = new THREE.Mesh(
  new THREE.PlaneGeometry(2, 2),
  new THREE.MeshBasicMaterial({ map: target.texture }),
);
const hud = new THREE.Scene();
for (let i = 0; i < 8; i++) hud.add(Object.assign(new THREE.Object3D(), { name: `heart${i}` }));

let frames = 0;
renderer.setAnimationLoop(() => {
  frames++;
  renderer.setViewport(0, 0, 400, 300);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  renderer.setRenderTarget(null);
  renderer.render(effect, flat);
  renderer.render(hud, flat);
  renderer.setViewport(0, 0, 40, 30);
  renderer.render(scene, flat);
  // After drawing, so that the engine's own matrices are a frame behind.
  ball.position.y = frames;
});

window.drawnAt = () => ball.matrixWorld.elements[13];
