package banyandb

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/qlc/qlc/runtime/ql"
)

// The settings of a Config that gives none.
const (
	DefaultTimeout  = time.Minute
	DefaultParallel = 4
)

// Config says how to reach a server. Only Address is required.
type Config struct {
	// Address is the host and gRPC port of a standalone server or a liaison.
	Address string
	// TLS, if not nil, encrypts the connection. An empty tls.Config trusts the
	// system's certificate authorities.
	TLS *tls.Config
	// Username and Password go with every request. They need TLS, or PlaintextLogin.
	Username, Password string
	// PlaintextLogin lets the password travel unencrypted.
	PlaintextLogin bool
	// Timeout bounds each request. A query's context bounds the whole query.
	Timeout time.Duration
	// Parallel is how many time windows or aggregates one query requests at once.
	Parallel int
	// ScanOnly keeps all aggregation on the client.
	ScanOnly bool
}

// ConfigFromEnv returns the Config for address that these variables describe:
//
//	BANYANDB_USERNAME, BANYANDB_PASSWORD  the login
//	BANYANDB_TLS                          true for TLS with the system's authorities
//	BANYANDB_CA_FILE                      TLS with the authorities in this PEM file
//	BANYANDB_PLAINTEXT_LOGIN              true to allow a login without TLS
//	BANYANDB_TIMEOUT                      the limit of each request, such as 30s
func ConfigFromEnv(address string) (Config, error) {
	config := Config{Address: address, Username: os.Getenv("BANYANDB_USERNAME"), Password: os.Getenv("BANYANDB_PASSWORD")}
	useTLS, err := fromEnv("BANYANDB_TLS", strconv.ParseBool)
	if err != nil {
		return Config{}, err
	}
	authorities, err := fromEnv("BANYANDB_CA_FILE", readAuthorities)
	if err != nil {
		return Config{}, err
	}
	if useTLS || authorities != nil {
		config.TLS = &tls.Config{RootCAs: authorities}
	}
	if config.PlaintextLogin, err = fromEnv("BANYANDB_PLAINTEXT_LOGIN", strconv.ParseBool); err != nil {
		return Config{}, err
	}
	if config.Timeout, err = fromEnv("BANYANDB_TIMEOUT", time.ParseDuration); err != nil {
		return Config{}, err
	}
	return config, nil
}

func fromEnv[T any](name string, parse func(string) (T, error)) (value T, err error) {
	if text := os.Getenv(name); text != "" {
		if value, err = parse(text); err != nil {
			err = ql.Errorf(ql.InvalidArgument, "%s: %w", name, err)
		}
	}
	return value, err
}

func readAuthorities(path string) (*x509.CertPool, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(text) {
		return nil, ql.Errorf(ql.InvalidArgument, "%s holds no PEM certificate", path)
	}
	return pool, nil
}

func (c *Config) hasLogin() bool { return c.Username != "" || c.Password != "" }

func (c *Config) check() error {
	switch {
	case c.Address == "":
		return ql.Errorf(ql.InvalidArgument, "the address of BanyanDB is empty; give its host and gRPC port, such as localhost:17912")
	case c.Timeout < 0 || c.Parallel < 0:
		return ql.Errorf(ql.InvalidArgument, "the timeout and the number of parallel requests to BanyanDB cannot be negative")
	case strings.ContainsFunc(c.Username+c.Password, func(r rune) bool { return r < ' ' || r > '~' }):
		return ql.Errorf(ql.InvalidArgument, "the BanyanDB user name or password has a character outside printable ASCII, which gRPC cannot carry")
	case c.hasLogin() && c.TLS == nil && !c.PlaintextLogin:
		return ql.Errorf(ql.InvalidArgument, "the BanyanDB password would travel unencrypted; set Config.TLS (BANYANDB_TLS or BANYANDB_CA_FILE), "+
			"or allow it with Config.PlaintextLogin (BANYANDB_PLAINTEXT_LOGIN=true)")
	}
	return nil
}

// login adds the user's name and password to each request.
type login struct {
	metadata  map[string]string
	plaintext bool
}

func (l login) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return l.metadata, nil
}

func (l login) RequireTransportSecurity() bool { return !l.plaintext }
