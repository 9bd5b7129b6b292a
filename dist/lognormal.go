package dist

import "github.com/mote/mote/vec"

// LogNormalDist is the distribution that [LogNormal] returns.
type LogNormalDist struct{ family[logNormal] }

// LogNormal returns the distribution of a positive x whose logarithm is normal, with
// mean meanOfLog and standard deviation sdOfLog.
func LogNormal[M, S vec.Operand](meanOfLog M, sdOfLog S) LogNormalDist {
	l := logNormal{log: scaled[standardNormal]{location: vec.Of(meanOfLog), scale: vec.Of(sdOfLog)}}
	return LogNormalDist{newFamily(l, finite(meanOfLog, "LogNormal: the mean of the log"), positive(sdOfLog, "LogNormal: the sd of the log"))}
}

type logNormal struct {
	onPositive
	log scaled[standardNormal]
}

func (l logNormal) sample(r *vec.Rand) vec.Value { return vec.Exp(l.log.sample(r)) }

func (l logNormal) logProb(x vec.Value) vec.Value {
	y := vec.Log(x)
	return vec.Where(vec.Greater(x, 0), l.log.logProb(y).Sub(y), impossible)
}

func (l logNormal) moments() (mean, variance vec.Value) {
	m, v := l.log.moments()
	mean = vec.Exp(m.Add(v.Scale(0.5)))
	return mean, vec.Expm1(v).Mul(mean.Square())
}

func (l logNormal) tails(x vec.Value) split    { return l.log.tails(vec.Log(x)) }
func (l logNormal) quantile(p split) vec.Value { return vec.Exp(l.log.quantile(p)) }
