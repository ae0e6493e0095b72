package main

import (
	"context"
	"log"
)

func Example() {
	if err := run(context.Background(), "api"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// name        members
	// api-orders  30
	// api-search  23
	// api-users   14
	// API-Legacy  6
}
