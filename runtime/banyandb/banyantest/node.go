package banyantest

// node is one server process.
type node struct {
	role, dir string
	ports     []string
}

// Positions in node.ports.
const (
	portQuery = iota
	portHTTP
	portProfiler
	portMetrics
	portSchema
	portGossip
	portPeer
	portPeerHTTP
)

func (n *node) address(port int) string { return loopback + ":" + n.ports[port] }

func (n *node) peerAddress() string {
	if n.role == "liaison" {
		return n.address(portPeer)
	}
	return n.address(portQuery)
}

// arguments gives every listener a loopback address: by default each binds all interfaces.
func (n *node) arguments(membersFile string) []string {
	args := []string{n.role}
	set := func(flag, value string) { args = append(args, "--"+flag+"="+value) }
	listen := func(prefix string, port int) {
		set(prefix+"grpc-host", loopback)
		set(prefix+"grpc-port", n.ports[port])
	}
	listen("", portQuery)
	set("http-port", n.ports[portHTTP])
	set("pprof-listener-addr", n.address(portProfiler))
	set("observability-listener-addr", n.address(portMetrics))
	set("node-host-provider", "flag")
	set("node-host", loopback)
	set("logging-level", "fatal")
	stores := []string{"measure", "stream", "trace"}
	if n.role != "data" {
		set("http-host", loopback)
		set("http-grpc-addr", n.address(portQuery))
	}
	if n.role != "standalone" {
		set("node-discovery-mode", "file")
		set("node-discovery-file-path", membersFile)
		set("node-discovery-file-retry-max-interval", "1s")
	}
	if n.role == "liaison" {
		listen("liaison-server-", portPeer)
		set("liaison-server-http-port", n.ports[portPeerHTTP])
		for _, store := range stores {
			set(store+"-sync-interval", "1s")
			set(store+"-flush-timeout", "1s")
		}
	} else {
		listen("schema-server-", portSchema)
		listen("property-repair-gossip-", portGossip)
		stores = append(stores, "property", "schema-server")
	}
	for _, store := range stores {
		set(store+"-root-path", n.dir)
	}
	return args
}
