package engine

// gate is a check on the whole job, whatever hosts it would get.
type gate interface {
	// obstacles lists what keeps out even the smallest count of a choice.
	obstacles(w *World, j *Job, choice *Choice) []Obstacle
}

// gates lists every gate. All of them are asked, so that an answer can name every cause.
var gates = []gate{limitGate{}}

// Obstacles lists what holds a choice of the job, whatever the hosts.
func (w *World) Obstacles(j *Job, choice *Choice) (all []Obstacle) {
	for _, g := range gates {
		all = append(all, g.obstacles(w, j, choice)...)
	}
	return all
}
