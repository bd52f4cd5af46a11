# Runs a suite in shards on Nomad, and merges them. From the folder of this file:
#
#   nomad job run -var project=/shared/court -var results=/shared/results/1 nomad.hcl
#
# Each client needs framestep on its PATH, the driver raw_exec, and both folders.

variable "project" {
  description = "The folder with the suite and the builds."
  type        = string
}

variable "results" {
  description = "A new folder for each run. The report is written into it."
  type        = string
}

variable "shards" {
  type    = number
  default = 4
}

variable "arguments" {
  description = "Those of framestep test. Paths start from the project."
  type        = list(string)
  default     = ["suite", "--builds=builds", "--offline", "--jobs=2"]
}

job "framestep" {
  type = "batch"

  group "shard" {
    count = var.shards

    # A shard that is killed starts again elsewhere, and keeps the verdicts that it had.
    restart {
      attempts = 0
      mode     = "fail"
    }
    reschedule {
      attempts       = 3
      interval       = "24h"
      delay          = "5s"
      delay_function = "constant"
      unlimited      = false
    }

    task "test" {
      driver = "raw_exec"
      config {
        work_dir = var.project
        command  = "/bin/sh"
        args     = concat(["$${NOMAD_TASK_DIR}/shard.sh", var.results, "$${NOMAD_ALLOC_INDEX}", "${var.shards}"], var.arguments)
      }
      template {
        data        = file("shard.sh")
        destination = "local/shard.sh"
      }
      # Each of the two jobs may hold 2 GB before it fails.
      resources {
        cpu    = 2000
        memory = 5120
      }
    }
  }

  # Its status is that of the run: it fails if a test has failed.
  group "merge" {
    restart {
      attempts = 0
      mode     = "fail"
    }
    reschedule {
      attempts  = 0
      unlimited = false
    }

    task "report" {
      driver = "raw_exec"
      config {
        work_dir = var.project
        command  = "/bin/sh"
        args     = ["$${NOMAD_TASK_DIR}/merge.sh", var.results, "${var.shards}", "--jobs=1"]
      }
      template {
        data        = file("merge.sh")
        destination = "local/merge.sh"
      }
      resources {
        cpu    = 500
        memory = 3072
      }
    }
  }
}
