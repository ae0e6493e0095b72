package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/table"
)

func init() { register(section{name: "tooling", title: "Tooling", order: 60, run: runTooling}) }

func runTooling(ctx context.Context, c *config) error {
	qlc, err := buildCommand(ctx, c)
	if err != nil {
		return err
	}
	host, err := writeHostModule(ctx, c)
	if err != nil {
		return err
	}
	c.header("Job", "Figure")
	return errors.Join(timeCompile(ctx, c, qlc, host), timeRun(ctx, c, qlc), weighRuntime(ctx, c, qlc, host))
}

// The same program with and without a query.
const (
	bareMain = `package main

import (
	"context"
	"fmt"
	"time"
)

func main() { fmt.Println(context.Background(), time.Now()) }
`
	hostMain = `package main

import (
	"context"
	"fmt"
	"time"

	"github.com/qlc/qlc/runtime/table"
)

func main() {
	db, err := table.Open("data")
	if err != nil {
		panic(err)
	}
	activity, err := OpenActivity(db)
	if err != nil {
		panic(err)
	}
	fmt.Println(activity.Append(Activity{Time: time.Now(), Name: "api"}))
	fmt.Println(Members(context.Background(), db, MembersParams{Pattern: "%a%"}))
	for row, err := range Latest(context.Background(), db) {
		fmt.Println(row, err)
	}
	fmt.Println(db.Close())
}
`
	hostQuery = `-- name: Members :many
SELECT name, COUNT(DISTINCT member) AS members FROM activity WHERE name ILIKE @pattern GROUP BY name ORDER BY members DESC LIMIT 10;

-- name: Latest :iter
SELECT time, name FROM activity TIME > '-1h';
`
)

// writeHostModule makes a module that depends on this checkout, as a user's would.
func writeHostModule(ctx context.Context, c *config) (dir string, err error) {
	root, err := output(command(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}", modulePath))
	if err != nil {
		return "", err
	}
	requirements, modErr := os.ReadFile(filepath.Join(string(root), "go.mod"))
	sums, sumErr := os.ReadFile(filepath.Join(string(root), "go.sum"))
	dir = filepath.Join(c.scratch, "host")
	err = errors.Join(modErr, sumErr)
	for name, text := range map[string]string{
		"go.mod": strings.Replace(string(requirements), modulePath, "host", 1) +
			fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", modulePath, root),
		"go.sum":             string(sums),
		"bare/main.go":       bareMain,
		"query/main.go":      hostMain,
		"query/queries.ql":   queries.Schema + hostQuery,
		"hundred/doc.go":     "package hundred\n",
		"hundred/queries.ql": queries.Schema + renamedTemplates(100),
	} {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
	return dir, err
}

// renamedTemplates returns n of the benchmark's templates, going round if need be.
func renamedTemplates(n int) string {
	templates := regexp.MustCompile(`-- name: \w+([^;]*;)`).FindAllStringSubmatch(queries.Templates, -1)
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "\n-- name: Query%d%s\n", i, templates[i%len(templates)][1])
	}
	return text.String()
}

func timeCompile(ctx context.Context, c *config, qlc, host string) error {
	dir := filepath.Join(host, "hundred")
	times, err := c.medians(func() error {
		if _, err := output(command(ctx, dir, qlc, "compile")); err != nil {
			return err
		}
		return os.Remove(filepath.Join(dir, "queries.ql.go"))
	})
	if err != nil {
		return err
	}
	c.row("`qlc compile` of 100 templates", duration(times[0]))
	return nil
}

func timeRun(ctx context.Context, c *config, qlc string) error {
	d := dataset{shape: uniform, rows: min(c.largest(), 10_000_000)}
	dir := filepath.Join(c.scratch, "run.db")
	db, err := table.Open(dir)
	if err != nil {
		return err
	}
	if err := errors.Join(fillActivity(db, d), db.Close()); err != nil {
		return err
	}
	// The clock makes a query that Go's build cache has not seen in an earlier run either.
	var text string
	repeated := func() error {
		cmd := command(ctx, c.scratch, qlc, "run", "--db", dir, "-e", text)
		cmd.Env = append(os.Environ(), "QLC_CACHE="+filepath.Join(c.scratch, "cache"))
		_, err := output(cmd)
		return err
	}
	fresh := func() error {
		text = fmt.Sprintf("SELECT name, SUM(value) AS total_%d FROM activity WHERE latency > 100 GROUP BY name ORDER BY 2 DESC LIMIT 10", time.Now().UnixNano())
		return repeated()
	}
	if err := fresh(); err != nil { // warms Go's cache
		return err
	}
	times, err := c.medians(fresh, repeated)
	if err != nil {
		return err
	}
	c.row(fmt.Sprintf("`qlc run` of a new query over %s stored rows, with a warm Go cache", count(d.rows)), duration(times[0]))
	c.row("The same query again", duration(times[1]))
	return nil
}

func weighRuntime(ctx context.Context, c *config, qlc, host string) error {
	if _, err := output(command(ctx, host, qlc, "compile", "query")); err != nil {
		return err
	}
	for _, build := range []struct{ about, ldflags string }{
		{"What a stored table and two queries add to a host binary", ""},
		{"The same with `-ldflags '-s -w'`", "-s -w"},
	} {
		var bytes [2]int64
		for i, program := range []string{"./bare", "./query"} {
			binary := filepath.Join(host, program+".bin")
			if _, err := output(command(ctx, host, "go", "build", "-ldflags", build.ldflags, "-o", binary, program)); err != nil {
				return err
			}
			info, err := os.Stat(binary)
			if err != nil {
				return err
			}
			bytes[i] = info.Size()
		}
		c.row(build.about, fmt.Sprintf("%.3f MB", float64(bytes[1]-bytes[0])/1e6))
	}
	return nil
}
