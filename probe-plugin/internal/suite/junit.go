package suite

import (
	"encoding/xml"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Time     float32     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	File    string     `xml:"file,attr"`
	Time    float32    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes the outcome as the XML that CI services read.
func (o Outcome) WriteJUnit(path string) error {
	suite := junitSuite{Name: "playtests", Tests: len(o.Tests), Failures: o.Failed, Time: float32(o.Seconds)}
	for _, r := range o.Tests {
		c := junitCase{Name: r.Name, Class: "playtests", File: r.File, Time: float32(r.Seconds)}
		if r.Status != protocol.Pass {
			c.Failure = &junitNote{r.Checks.Failures[0].Message, r.String()}
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Put(path, []byte(xml.Header+string(data)+"\n"))
}
