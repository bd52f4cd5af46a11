import * as Phaser from "phaser";

let jumps = 0;

class Level extends Phaser.Scene {
  create() {
    this.add.rectangle(200, 290, 400, 20, 0x00aa00).setName("ground");
    this.player = this.physics.add.sprite(100, 284, "__DEFAULT").setCollideWorldBounds(true);
    this.player.lives = 3;
    this.label = this.add.text(10, 10, "Jumps: 0").setScrollFactor(0);
    this.add.text(10, 40, "Game over").setVisible(false);
    this.keys = this.input.keyboard.createCursorKeys();
    this.cameras.main.setScroll(50, 0);
  }

  update() {
    if (this.keys.space.isDown && this.player.body.blocked.down) {
      this.player.setVelocityY(-300);
      this.label.setText(`Jumps: ${++jumps}`);
    }
  }
}

new Phaser.Game({
  width: 400,
  height: 300,
  scale: { zoom: 2 },
  physics: { default: "arcade", arcade: { gravity: { y: 900 } } },
  scene: new Level("level"),
});
