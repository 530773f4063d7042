package routes

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/weft/weft/internal/anchor"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	File    string      `xml:"file,attr,omitempty"`
	Line    int         `xml:"line,attr,omitempty"`
	Time    string      `xml:"time,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

func (s *junitSuite) add(c junitCase) {
	s.Tests++
	s.Cases = append(s.Cases, c)
	if c.Error != nil {
		s.Errors++
	}
	if c.Failure != nil {
		s.Failures++
	}
}

// JUnit returns the results as JUnit XML, with a suite for each file.
// If minCoverage is above 0, reaching it is a test too.
func (s *Suite) JUnit(minCoverage float64) ([]byte, error) {
	var suites []junitSuite
	names := junitNames{}
	for i := range s.Results {
		r := &s.Results[i]
		if len(suites) == 0 || suites[len(suites)-1].Name != r.File {
			suites = append(suites, junitSuite{Name: r.File})
		}
		c := junitCase{Name: names.unique(r.File, r.Name), Class: r.File, File: r.File, Line: r.Line, Time: fmt.Sprintf("%.3f", r.Time.Seconds())}
		if r.Mistakes != nil {
			c.Error = &junitFault{r.Mistakes[0].Message, r.details()}
		} else if r.Failure != nil {
			c.Failure, c.Line = &junitFault{r.Failure.Message, r.details()}, r.Failure.Line
		}
		suites[len(suites)-1].add(c)
	}
	if minCoverage > 0 {
		suites = append(suites, s.coverageSuite(minCoverage))
	}
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}{Suites: suites}, "", "  ")
	return []byte(xml.Header + string(data) + "\n"), err
}

func (s *Suite) coverageSuite(least float64) junitSuite {
	suite := junitSuite{Name: "coverage"}
	c := junitCase{Name: "--min-coverage", Class: suite.Name, Time: "0.000"}
	if err := s.Covers(least); err != nil {
		var details strings.Builder
		details.WriteString(err.Error() + "\n")
		_, missed := s.Coverage.Count(anchor.Line)
		s.writeMissed(&details, "Lines that no route shows", missed)
		c.Failure = &junitFault{err.Error(), details.String()}
	}
	suite.add(c)
	return suite
}

// junitNames counts the uses of each pair of file and name. GitLab keeps only the first of two tests with one name.
type junitNames map[[2]string]int

// unique returns name, with a number after it if the file has used it before.
func (used junitNames) unique(file, name string) string {
	unique := name
	for used[[2]string{file, unique}] > 0 {
		used[[2]string{file, name}]++
		unique = fmt.Sprintf("%s (%d)", name, used[[2]string{file, name}])
	}
	used[[2]string{file, unique}] = 1
	return unique
}
