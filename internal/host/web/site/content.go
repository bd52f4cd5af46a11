package site

import (
	"bytes"
	"errors"
	"net/http"
	"strconv"
	"time"

	"example.com/framestep/internal/host/web/site/folder"
)

// contentResponse answers request with content, or with the range of it that is asked for.
func contentResponse(request Request, mediaType string, content []byte) Response {
	response := Response{Status: http.StatusOK, Body: content, Header: http.Header{
		"Content-Type":   {mediaType},
		"Content-Length": {strconv.Itoa(len(content))},
		"Accept-Ranges":  {"bytes"},
	}}
	if request.Header.Get("Range") == "" && request.Method != http.MethodHead {
		return response
	}
	response.Body = nil
	http.ServeContent(recorder{&response}, &http.Request{Method: request.Method, Header: request.Header},
		"", time.Time{}, bytes.NewReader(content))
	response.Reason = statusReason(response.Status)
	return response
}

// recorder is an http.ResponseWriter that fills in a Response.
type recorder struct{ response *Response }

func (r recorder) Header() http.Header    { return r.response.Header }
func (r recorder) WriteHeader(status int) { r.response.Status = status }

func (r recorder) Write(data []byte) (int, error) {
	r.response.Body = append(r.response.Body, data...)
	return len(data), nil
}

// refusal answers a request for a file that is not given. The page learns the status and not the reason.
func refusal(err error) Response {
	status := http.StatusNotFound
	if errors.Is(err, folder.ErrOutside) {
		status = http.StatusForbidden
	}
	return errorResponse(status, err.Error())
}

func errorResponse(status int, reason string) Response {
	return Response{
		Status: status, Header: http.Header{"Content-Type": {"text/plain"}},
		Body: []byte(http.StatusText(status)), Reason: strconv.Itoa(status) + ": " + reason,
	}
}

func fatal(err error) Response {
	response := errorResponse(http.StatusInternalServerError, err.Error())
	response.Fatal = err
	return response
}

func statusReason(status int) string {
	if status < http.StatusBadRequest {
		return ""
	}
	return strconv.Itoa(status) + ": " + http.StatusText(status)
}
