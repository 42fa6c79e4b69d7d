#!/usr/bin/env bash
# Any of train, predict, embed and explain on 2 machines with 4 GPUs each. --out must be on a shared file system.
#     sbatch configs/launch/slurm.sh train tweets.csv --out runs/mine --batch-size 64
#SBATCH --job-name=indotweet
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --time=02:00:00
#SBATCH --requeue
set -euo pipefail

first=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -n 1)
# --resume starts a new job as usual, and lets a requeued one carry on.
srun torchrun --nnodes "$SLURM_NNODES" --nproc-per-node gpu \
  --rdzv-backend c10d --rdzv-id "$SLURM_JOB_ID" --rdzv-endpoint "$first:29500" \
  -m indotweet "$@" --resume
