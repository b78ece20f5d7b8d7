#!/usr/bin/env bash
# Segments one large slide on eight GPUs:  sbatch juxta.slurm SLIDE RESULTS
# After a failure or the time limit, submit it again, and it resumes.
#SBATCH --job-name=juxta
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --mem=128G
#SBATCH --time=01:00:00
set -euo pipefail

# Without GPUs, leave out --gpus-per-node. The module's name differs between clusters.
module load openmpi

# RESULTS must be on a disk that every node sees.
launch=(srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK")
"${launch[@]}" juxta-cli segment "$1" -o "$2"

# For a study of many slides, a rank takes a whole sample at a time:
#   "${launch[@]}" juxta-cli replay project.juxta --samples samples.csv -o study
