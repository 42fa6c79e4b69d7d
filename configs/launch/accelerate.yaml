# accelerate launch --config_file configs/launch/accelerate.yaml train.py tweets.csv --out runs/mine
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2 # One for each GPU.
mixed_precision: "no" # indotweet chooses by itself: see --precision.
use_cpu: false
