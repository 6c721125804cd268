version: 1
settings: {dialect: lsf, unit: GB}   # the input's own settings outrank these
default_queue: day                   # without it, jobs are routed by run time
default_project: physics
require_run_limit: false             # true rejects a job with no -W
max_array_size: 1000                 # 0 means 1000; the most is 32767
user_groups: {staff: [u1, u2]}       # a list of people takes users and groups alike
host_groups: {fat: ["n[01-04]"]}
users: {u1: {default_project: physics/lattice}}
cluster_admins: [root]
grants: [{users: [u3], project: physics}]
queues:
  - name: day
    priority: 10
    hosts: [fat, n09]
    res_req: "order[-slots]"
    task_limit: [1, 2, 128]
    host_limit: 8
    run_limit: 24h
    share: {slots: 80%}
    reserve: false
    route: true
applications:
  - {name: mpi, res_req: "span[ptile=16] same[model]", task_limit: 256}
projects:
  - path: physics
    description: The physics department
    members: [staff]
    admins: [u2]
    share: {slots: 400, gpus: 16, mem: 2T}
    member_quota: {slots: 100}
  - {path: physics/lattice, members: [u1], share: {slots: 50%}}
fairshare:
  half_life: 14d
  usage: [{project: physics, slot_hours: 5000, age: 7d}]
