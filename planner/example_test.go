package planner_test

import (
	"fmt"

	"github.com/spanplan/spanplan/planner"
)

func ExamplePlan() {
	r := planner.Plan(planner.Input{Job: "bsub -n 5", Hosts: "4,1"})
	fmt.Println(r.Verdict, r.Placement)
	// Output: fits [{h1 4} {h2 1}]
}

func ExamplePlan_pends() {
	r := planner.Plan(planner.Input{
		Job:   "bsub -n 8 -R 'span[ptile=4]'",
		Hosts: "host maxslots slots\nn[1-3] 8 3",
	})
	fmt.Println(r.Reason.Text)
	fmt.Println(r.Outlook)
	fmt.Println(r.Fixes[0].Job)
	// Output:
	// the job asks for ptile=4 but no host has 4 free slots
	// waits
	// bsub -n 8 -R 'span[ptile=3]'
}

func ExampleLoad() {
	snapshot := planner.Load(planner.Input{Hosts: "8,4,3", Settings: map[string]string{"dialect": "lsf"}})
	for _, span := range []string{"hosts=1", "ptile=4", "block=3"} {
		fmt.Println(span, snapshot.Plan("bsub -n 1,16 -R 'span["+span+"]'").Tasks)
	}
	// Output:
	// hosts=1 8
	// ptile=4 11
	// block=3 12
}

func ExampleSnapshot_Forecast() {
	snapshot := planner.Load(planner.Input{Hosts: "host maxslots slots\na 8 2", Workload: "job hosts time_left\n1 6*a 90m"})
	fmt.Println(*snapshot.Forecast("bsub -n 8 -W 60").Jobs[0].Start)
	// Output: 5400
}

func ExampleAssist() {
	fmt.Println(planner.Assist("span[pt", 1, 8).Completions[0].Text)
	// Output: ptile=
}
